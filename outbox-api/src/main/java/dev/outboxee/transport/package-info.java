/** How to deliver to a new kind of destination: write a CDI bean that implements {@link dev.outboxee.transport.Transport}. */
@NullMarked
package dev.outboxee.transport;

import org.jspecify.annotations.NullMarked;
