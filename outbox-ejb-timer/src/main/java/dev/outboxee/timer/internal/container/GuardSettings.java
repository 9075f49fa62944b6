package dev.outboxee.timer.internal.container;

import dev.outboxee.spi.Settings;
import dev.outboxee.timer.internal.engine.NodeSettings;
import dev.outboxee.timer.internal.engine.Policy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/**
 * Answers Fault Tolerance's override keys for {@link DeliveryGuard} from the {@code outbox.} settings. They are keys for
 * one method, so an application's global {@code Timeout/value} leaves the outbox alone. The ordinal is the lowest, so the
 * application can still set these very keys.
 */
public class GuardSettings implements ConfigSource {
    private static final String GUARD = DeliveryGuard.class.getName() + "/";

    /** As a key, or as an environment variable. */
    private static final Pattern OWN_TIMEOUT =
            Pattern.compile("(?i)outbox[._]destination[._](.+)[._]delivery[._]timeout");

    @Override
    public @Nullable String getValue(String key) {
        if (!key.startsWith(GUARD)) {
            return null;
        }
        return switch (key.substring(GUARD.length())) {
            case "call/Timeout/value" -> String.valueOf(longestTimeout().toMillis());
            case "call/Timeout/unit", "call/Retry/delayUnit", "call/Retry/jitterDelayUnit" -> "MILLIS";
            case "call/Bulkhead/value" ->
                String.valueOf(NodeSettings.read(settings()).workers());
            case "call/Retry/maxRetries" -> "1";
            case "call/Retry/delay" -> "20";
            case "call/Retry/jitter" -> "10";
            case "call/Retry/maxDuration" -> "0";
            case "require/Fallback/enabled" -> "true";
            default -> null;
        };
    }

    /** The guard has one timeout for all destinations. The engine enforces the shorter ones. */
    static Duration longestTimeout() {
        Settings settings = settings();
        List<Duration> timeouts = new ArrayList<>(List.of(Policy.timeout(settings)));
        for (String key : ConfigProvider.getConfig().getPropertyNames()) {
            Matcher own = OWN_TIMEOUT.matcher(key);
            if (own.matches()) {
                timeouts.add(Policy.timeout(settings.of(own.group(1))));
            }
        }
        return Collections.max(timeouts);
    }

    static Settings settings() {
        Config config = ConfigProvider.getConfig();
        return new Settings(key -> config.getOptionalValue(key, String.class));
    }

    @Override
    public Set<String> getPropertyNames() {
        return Set.of();
    }

    @Override
    public int getOrdinal() {
        return 1;
    }

    @Override
    public String getName() {
        return "outbox-guard";
    }
}
