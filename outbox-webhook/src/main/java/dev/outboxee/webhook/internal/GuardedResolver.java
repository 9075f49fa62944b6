package dev.outboxee.webhook.internal;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.apache.hc.client5.http.DnsResolver;

/** Checks addresses at the moment of connecting, so that a name cannot pass as public and then point inside. */
record GuardedResolver(DnsResolver system, Networks networks) implements DnsResolver {
    static final String REFUSAL =
            "is not a public address; add its network to outbox." + Networks.SETTING + " if it is meant";

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] permitted =
                Arrays.stream(system.resolve(host)).filter(networks::permits).toArray(InetAddress[]::new);
        if (permitted.length == 0) {
            throw new UnknownHostException(host + " " + REFUSAL);
        }
        return permitted;
    }

    @Override
    public String resolveCanonicalHostname(String host) {
        return host;
    }
}
