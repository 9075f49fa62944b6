/** What an application uses: mark an event with {@link dev.outboxee.Outbox}, fire it, and handle it. */
@NullMarked
package dev.outboxee;

import org.jspecify.annotations.NullMarked;
