package dev.outboxee.webhook.internal;

import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Text;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressNetwork;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;

/** Says which addresses a webhook may be sent to: the public ones, and those that the settings allow. */
final class Networks {
    static final String SETTING = "webhook.allowed-networks";

    private static final IPAddressStringParameters STRICT = new IPAddressStringParameters.Builder()
            .allow_inet_aton(false)
            .allowSingleSegment(false)
            .allowAll(false)
            .toParams();

    /** What IANA's special-purpose registries reserve, with multicast, and one address at which a cloud's hosts answer. */
    private static final List<IPAddress> RESERVED = blocks("""
            0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
            192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3
            2001::/23 2001:db8::/32 2002::/16 3fff::/20""");

    private static final List<IPAddress> UNICAST = blocks("0.0.0.0/0 2000::/3");

    /** These carry an IPv4 address, which decides. */
    private static final List<IPAddress> CARRIERS = blocks("::ffff:0:0/96 64:ff9b::/96");

    private final List<IPAddress> allowed = new ArrayList<>();

    Networks(Settings settings) {
        for (String text : Text.list(settings.text(SETTING).orElse(""))) {
            IPAddress block = new IPAddressString(text, STRICT).getAddress();
            if (block == null) {
                throw settings.refusal(
                        SETTING,
                        "has " + text
                                + ", which is no network; write CIDR blocks, such as 10.1.0.0/16 or 127.0.0.1/32");
            }
            allowed.add(block.isPrefixed() ? block.toPrefixBlock() : block);
        }
    }

    boolean permits(InetAddress address) {
        return permits(new IPAddressNetwork.IPAddressGenerator().from(address.getAddress()));
    }

    /** Judges a host that is an address. A name passes: it is judged when it is resolved. */
    boolean permitsHost(String host) {
        IPAddress address = new IPAddressString(host.replaceAll("[\\[\\]]", "")).getAddress();
        return address == null || permits(address);
    }

    private boolean permits(IPAddress address) {
        if (in(allowed, address)) {
            return true;
        }
        return in(CARRIERS, address)
                ? permits(address.toIPv6().getEmbeddedIPv4Address())
                : in(UNICAST, address) && !in(RESERVED, address);
    }

    private static boolean in(List<IPAddress> blocks, IPAddress address) {
        return blocks.stream().anyMatch(block -> block.contains(address));
    }

    private static List<IPAddress> blocks(String list) {
        return Text.list(list).stream()
                .map(text -> new IPAddressString(text).getAddress())
                .toList();
    }
}
