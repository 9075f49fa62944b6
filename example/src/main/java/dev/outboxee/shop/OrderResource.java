package dev.outboxee.shop;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code POST /shop/orders}. */
@Path("orders")
@ApplicationScoped
public class OrderResource {

    /** The request's body. */
    public record NewOrder(@Nullable String email, @Nullable BigDecimal total) {}

    @Inject
    Orders orders;

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @Produces(MediaType.APPLICATION_JSON)
    public Response place(@Nullable NewOrder request) {
        if (request == null || request.email() == null || request.total() == null) {
            return Response.status(Response.Status.BAD_REQUEST)
                    .entity(Map.of("error", "An order needs an email and a total"))
                    .build();
        }
        Order order = new Order(request.email(), request.total());
        orders.place(order);
        return Response.status(Response.Status.CREATED)
                .entity(Map.of("orderId", order.id()))
                .build();
    }
}
