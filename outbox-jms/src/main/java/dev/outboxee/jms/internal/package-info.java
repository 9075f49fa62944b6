/** The JMS transport. What is public here is so only because the container needs it. */
@NullMarked
package dev.outboxee.jms.internal;

import org.jspecify.annotations.NullMarked;
