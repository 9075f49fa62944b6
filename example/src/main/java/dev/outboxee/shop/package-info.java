/** A shop that confirms each order by email, through the outbox. */
@NullMarked
package dev.outboxee.shop;

import org.jspecify.annotations.NullMarked;
