package dev.outboxee.it.adoption;

import dev.outboxee.Cutover;
import dev.outboxee.Outbox;
import dev.outboxee.OutboxAdmin;
import dev.outboxee.OutboxHandler;
import dev.outboxee.Seeder;
import dev.outboxee.admin.Page;
import dev.outboxee.support.Queries;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Application;
import java.time.Instant;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** An application halfway through its cutover. Each side effect is a row in {@code sent}. */
@ApplicationScoped
@Path("/")
public class Legacy {
    @ApplicationPath("/")
    public static class Root extends Application {}

    @Outbox("mail")
    public record Mail(
            int number,
            @Outbox.Key String key,
            @Outbox.DeduplicationKey String once) {}

    @Inject
    Event<Mail> mails;

    @Inject
    Cutover cutover;

    @Inject
    Seeder seeder;

    @Inject
    OutboxAdmin admin;

    @Resource(lookup = "jdbc/shop")
    DataSource shop;

    /** It dawdles between asking and firing, so that flips fall in between. */
    @GET
    @Path("send")
    @Transactional
    public String send(@QueryParam("number") int number) throws InterruptedException {
        Mail mail = new Mail(number, number % 3 == 0 ? null : "k" + number % 50, "n" + number);
        if (cutover.inline(mail, "To " + number)) {
            note(mail, "inline");
        }
        Thread.sleep(5);
        mails.fire(mail);
        return "sent";
    }

    @GET
    @Path("mode")
    public String mode(@QueryParam("set") String mode, @QueryParam("configure") String setting) {
        if (setting != null) {
            System.setProperty("outbox.topic.mail.mode", setting);
        }
        admin.setMode("mail", mode, "");
        return admin.parity("mail", Instant.EPOCH).toString();
    }

    /** Seeds the numbers below 30, and fails at the page that begins with the given one. */
    @GET
    @Path("seed")
    public String seed(@QueryParam("failAt") int failAt) throws InterruptedException {
        try {
            return ""
                    + seeder.seed("history", "10/s", (after, limit) -> {
                        int from = after == null ? 0 : Integer.parseInt(after);
                        if (from == failAt) {
                            throw new IllegalStateException("crashed");
                        }
                        return new Page<>(
                                IntStream.range(from, from + limit)
                                        .mapToObj(n -> new Mail(n, null, "n" + n))
                                        .toList(),
                                from + limit < 30 ? "" + (from + limit) : null);
                    });
        } catch (IllegalStateException e) {
            return e.getMessage();
        }
    }

    @OutboxHandler("mailer")
    void deliver(Mail mail) {
        note(mail, "outbox");
    }

    @OutboxHandler("trial")
    String rehearse(Mail mail) {
        return "To " + mail.number();
    }

    private void note(Mail mail, String way) {
        Queries.execute(shop, "INSERT INTO sent (number, way) VALUES (?, ?)", mail.number(), way);
    }
}
