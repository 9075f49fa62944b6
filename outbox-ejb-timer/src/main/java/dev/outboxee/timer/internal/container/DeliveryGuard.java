package dev.outboxee.timer.internal.container;

import dev.outboxee.OutboxException;
import dev.outboxee.timer.internal.engine.Guard;
import jakarta.enterprise.context.ApplicationScoped;
import org.eclipse.microprofile.faulttolerance.Bulkhead;
import org.eclipse.microprofile.faulttolerance.Fallback;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.faulttolerance.Timeout;

/** Fault Tolerance around every delivery. {@link GuardSettings} gives the annotations their values. */
@ApplicationScoped
public class DeliveryGuard implements Guard {

    @Override
    @Timeout
    @Bulkhead
    @Retry(retryOn = TransientFault.class)
    public void call(Runnable delivery) {
        delivery.run();
    }

    /**
     * Throws unless the server has Fault Tolerance; without it the annotations do nothing, silently. A fallback is the one
     * policy that stays on when an application switches Fault Tolerance off.
     */
    @Fallback(fallbackMethod = "present")
    public void require() {
        throw new OutboxException(
                "The outbox needs MicroProfile Fault Tolerance, and the server has none; on Open Liberty,"
                        + " add the feature mpFaultTolerance-4.0 or microProfile-6.1 to server.xml");
    }

    public void present() {}
}
