/** From {@code fire()} to rows in the caller's transaction. */
@NullMarked
package dev.outboxee.jpa.internal.capture;

import org.jspecify.annotations.NullMarked;
