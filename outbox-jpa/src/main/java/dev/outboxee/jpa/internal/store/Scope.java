package dev.outboxee.jpa.internal.store;

import dev.outboxee.spi.Lane;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The lanes of one tenant, or of all. */
record Scope(UUID from, UUID to) {
    static final Scope EVERYONE = new Scope(Lane.FIRST.uuid(), Lane.END.uuid());

    static Scope of(@Nullable String tenant) {
        return of(Lane.of(tenant, null).tenant());
    }

    static Scope of(long tenant) {
        return tenant == Lane.NO_TENANT
                ? EVERYONE
                : new Scope(new Lane(tenant, 0).uuid(), new Lane(tenant, Long.MAX_VALUE).uuid());
    }

    boolean overlaps(Scope other) {
        return equals(other) || equals(EVERYONE) || other.equals(EVERYONE);
    }

    Call bind(Call call) {
        return call.with("from", from).with("to", to);
    }
}
