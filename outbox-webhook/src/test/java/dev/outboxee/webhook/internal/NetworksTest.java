package dev.outboxee.webhook.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.support.TestSettings;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Judges address values only. Nothing here connects. */
class NetworksTest {
    private final Networks defaults = new Networks(TestSettings.of());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.1.2.3",
                "100.64.0.1",
                "100.127.255.255",
                "127.0.0.1",
                "127.9.9.9",
                "169.254.169.254",
                "172.16.0.1",
                "172.31.255.255",
                "192.168.1.1",
                "198.18.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "fc00::1",
                "fd00:ec2::254",
                "fe80::1",
                "ff02::1",
                "::ffff:10.0.0.1",
                "::10.0.0.1",
                "64:ff9b::7f00:1",
                "2002:7f00:1::",
                "2001::1",
                "2001:db8::1"
            })
    void anAddressThatIsNotPublicIsRefused(String address) throws UnknownHostException {
        assertThat(defaults.permits(InetAddress.getByName(address))).isFalse();
        assertThat(defaults.permitsHost(address)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"93.184.216.34", "100.128.0.1", "172.32.0.1", "2606:2800:220:1::1", "64:ff9b::5db8:d822"})
    void aPublicAddressIsPermitted(String address) throws UnknownHostException {
        assertThat(defaults.permits(InetAddress.getByName(address))).isTrue();
    }

    @Test
    void anAddressInDisguiseIsRefusedAndANameIsLeftForLater() {
        assertThat(Stream.of("2130706433", "0x7f.1", "127.1", "[::1]")).noneMatch(defaults::permitsHost);
        assertThat(Stream.of("example.com", "my_service")).allMatch(defaults::permitsHost);
    }

    @Test
    void onlyTheListedNetworksAreOpened() {
        Networks networks =
                new Networks(TestSettings.of("outbox.webhook.allowed-networks= 10.1.2.3/16 ,fd00::/8, 127.0.0.1,"));

        assertThat(Stream.of("10.1.0.1", "10.1.255.255", "fd12::1", "127.0.0.1"))
                .allMatch(networks::permitsHost);
        assertThat(Stream.of("10.2.0.1", "fc00::1", "127.0.0.2")).noneMatch(networks::permitsHost);
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost", "10.0.0.0/33", "10", "*"})
    void whatIsNoNetworkIsRefused(String text) {
        assertThatThrownBy(() -> new Networks(TestSettings.of("outbox.webhook.allowed-networks=" + text)))
                .hasMessageContainingAll("allowed-networks", "CIDR");
    }
}
