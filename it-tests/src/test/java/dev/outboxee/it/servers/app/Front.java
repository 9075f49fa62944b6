package dev.outboxee.it.servers.app;

import dev.outboxee.Delivery;
import dev.outboxee.OutboxAdmin;
import dev.outboxee.OutboxHandler;
import dev.outboxee.WebhookSignatures;
import dev.outboxee.admin.Filter;
import dev.outboxee.webhook.WebhookEndpoint;
import dev.outboxee.webhook.Webhooks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** The first WAR: it acts out {@code /<act>/<item>}, and has a handler that fails each item's first event once. */
@WebServlet("/act/*")
public class Front extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Inject
    transient Work work;

    @Inject
    transient Beans beans;

    @Inject
    transient Webhooks webhooks;

    @Inject
    transient OutboxAdmin admin;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String item = request.getParameter("item");
        String answer = "done";
        try {
            switch (request.getPathInfo()) {
                case "/cdi" -> work.apart(() -> work.create(item, 20));
                case "/ejb" -> beans.inTransaction(() -> work.create(item, 20));
                case "/nested" -> work.apart(() -> beans.inTransaction(() -> work.create(item, 20)));
                case "/rollback" ->
                    work.apart(() -> {
                        work.create(item, 1);
                        work.apart(() -> work.create("inner", 0));
                        throw new IllegalStateException("rolled back");
                    });
                case "/overtake" ->
                    work.apart(() -> {
                        work.change(item, "fired first");
                        work.apart(() -> work.change(item, "committed first"));
                    });
                case "/register" ->
                    webhooks.save(WebhookEndpoint.forAllTenants("hook")
                            .url(item)
                            .topics("item.*")
                            .secret(WebhookSignatures.newSecret())
                            .setting("filter", "not-first"));
                default -> answer = "" + admin.count(Filter.all().key(item));
            }
        } catch (Exception e) {
            // WildFly lets a checked RollbackException through.
            answer = "failed";
            log("The act failed", e);
        }
        response.getWriter().write(answer);
    }

    @ApplicationScoped
    public static class Handlers {
        @OutboxHandler("front")
        String handle(Model.Changed event, Delivery delivery) {
            if (event.note().equals("0") && delivery.attempt() == 1) {
                throw new IllegalStateException("once");
            }
            return event.note();
        }
    }
}
