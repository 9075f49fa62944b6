/** The webhook transport. What is public here is so only because the container needs it. */
@NullMarked
package dev.outboxee.webhook.internal;

import org.jspecify.annotations.NullMarked;
