package dev.outboxee.it.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.it.admin.RunningShop;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The example's console in Chromium, by keyboard alone. It leaves screenshots in {@code target/screenshots}. */
class ConsoleIT {
    @AutoClose
    final RunningShop shop = new RunningShop();

    ConsoleIT() throws Exception {}

    @Test
    void anOperatorFindsADeadLetterByOrderIdEditsItAndItsFollowersArriveInOrder() throws Exception {
        for (int i = 0; i < 40; i++) {
            shop.order("en");
        }
        String order = shop.stuckOrder("dk");
        String id = shop.deadLetter(order);
        try (Browser browser = new Browser(shop.server, "operator")) {
            browser.sees("confirmation-email", "warehouse", "1 node");
            await().until(() -> browser.count("rect.failed") > 0);
            browser.screenshot("overview");

            browser.type("/", " " + order + " ", Keys.ENTER);
            browser.sees("dead letter", "blocked", "There is no template");
            browser.screenshot("search");
            browser.press("…" + id.substring(28));
            assertThat(browser.sees("Holds up 2 later events of this key", "Attempt 1 failed", "[masked $/email]"))
                    .doesNotContain(RunningShop.EMAIL);
            browser.screenshot("event");

            browser.press("Edit and replay");
            browser.retype(payload -> payload.replace("\"dk\"", "\"de"));
            browser.type(Keys.TAB, "The customer reads German", Keys.ENTER);
            browser.sees("The payload is not JSON");
            browser.screenshot("edit");
            assertThat(browser.complaints()).singleElement().asString().contains("400");
            browser.back();
            browser.retype(payload -> payload.replace("\"de,", "\"de\","));
            browser.press("Replay the edit");
            browser.sees("Edit of", "Delivered");

            shop.server.awaitLog(order + " is shipped");
            assertThat(shop.server.log())
                    .containsSubsequence("Confirmed order " + order, order + " is paid", order + " is shipped");
            browser.press("Audit log");
            browser.sees("operator", "changed $/language", "The customer reads German");
            browser.screenshot("audit");
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @Test
    void markupStaysTextAViewerHasNoButtonsAndAnOperatorDiscardsInBulk() throws Exception {
        String markup = "<img src=x onerror=alert(1)>";
        shop.stuckOrder("xx");
        String order = shop.stuckOrder(markup);
        try (Browser viewer = new Browser(shop.server, "viewer")) {
            viewer.sees("viewer (read only)");
            viewer.press("Dead letters");
            viewer.sees(markup);
            viewer.type("/", shop.deadLetter(order), Keys.ENTER);
            viewer.sees("\"language\": \"" + markup);
            assertThat(viewer.count("main img, main button")).isZero();
            assertThat(viewer.complaints()).isEmpty();
        }
        try (Browser browser = new Browser(shop.server, "operator")) {
            browser.press("Dead letters");
            browser.sees(markup);
            browser.screenshot("dead-letters");
            browser.press("Discard all");
            browser.sees("Discard 2 deliveries?");
            browser.type("Test orders", Keys.ENTER);
            browser.sees("Discarded 2 deliveries.", "There are no dead letters.");
            shop.server.awaitLog(order + " is shipped");

            browser.press("Webhooks");
            browser.sees("http://127.0.0.1:");
            browser.press("Pause");
            browser.type(Keys.ENTER);
            browser.sees("Paused warehouse.", "Resume");
            browser.screenshot("webhooks");
            assertThat(browser.complaints()).isEmpty();
        }
    }
}
