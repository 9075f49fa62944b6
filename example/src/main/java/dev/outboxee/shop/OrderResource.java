package dev.outboxee.shop;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes orders, and moves them on. */
@Path("orders")
@ApplicationScoped
public class OrderResource {

    /** The request's body. */
    public record NewOrder(
            @Nullable String email,
            @Nullable BigDecimal total,
            @Nullable String language) {}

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
        orders.place(order, requireNonNullElse(request.language(), "en"));
        return Response.status(Response.Status.CREATED)
                .entity(Map.of("orderId", order.id()))
                .build();
    }

    @POST
    @Path("{id}/{status: paid|shipped|cancelled}")
    public Response update(@PathParam("id") String id, @PathParam("status") String status) {
        return (orders.update(id, status) ? Response.noContent() : Response.status(Response.Status.NOT_FOUND)).build();
    }
}
