package dev.outboxee.timer.internal.telemetry;

import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** Always up: every node sees the same backlog, so failing on it would take them all offline together. */
@Readiness
public class BacklogCheck implements HealthCheck {
    @Inject
    BeanManager beans;

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder response =
                HealthCheckResponse.named("outbox").up();
        beans.getExtension(OptionalApis.class).health().forEach(response::withData);
        return response.build();
    }
}
