package dev.outboxee.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.support.Checkout;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.Vendor;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The example, as it is built, on the server's own file-backed H2 or on the run's database. */
class ShopIT {

    @Test
    void anOrderIsPlacedAndConfirmed() throws Exception {
        try (TestDatabase database = new TestDatabase(Vendor.current());
                Liberty server = new Liberty(Vendor.current() == Vendor.H2 ? Map.of() : database.serverVariables())) {
            server.deploy(Checkout.path("example/target/shop.war")).start();
            server.awaitLog("Confirmed order");
            String order = server.post("/shop/orders", "{\"email\": \"ada@example.com\", \"total\": 42.50}")
                    .split("\"", -1)[3];
            server.awaitLog("Confirmed order " + order);
            server.awaitLog("The warehouse packs order " + order);
            server.stop();

            assertThat(server.log())
                    .containsPattern("order\\.placed +confirmation-email +dev\\.outboxee\\.shop\\.Confirmations\\.send")
                    .doesNotContain("ada@example.com", "[ERROR", "FFDC");
        }
    }
}
