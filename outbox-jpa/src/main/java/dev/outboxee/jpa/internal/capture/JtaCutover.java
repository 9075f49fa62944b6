package dev.outboxee.jpa.internal.capture;

import dev.outboxee.Cutover;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The injectable {@link Cutover}. */
@ApplicationScoped
public class JtaCutover implements Cutover {
    @Inject
    Capture capture;

    @Override
    public boolean inline(Object event, @Nullable String summary) {
        return capture.inline(event, summary);
    }
}
