package dev.outboxee.shop;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.math.BigDecimal;
import java.util.UUID;

/** An order, as the shop stores it. */
@Entity
@Table(name = "shop_order")
public class Order {

    @Id
    private String id = UUID.randomUUID().toString();

    private String email = "";
    private String status = "placed";

    @Column(precision = 12, scale = 2)
    private BigDecimal total = BigDecimal.ZERO;

    protected Order() {}

    Order(String email, BigDecimal total) {
        this.email = email;
        this.total = total;
    }

    String id() {
        return id;
    }

    String email() {
        return email;
    }

    BigDecimal total() {
        return total;
    }

    void status(String next) {
        status = next;
    }

    String status() {
        return status;
    }
}
