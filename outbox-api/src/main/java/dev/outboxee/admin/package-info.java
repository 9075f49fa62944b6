/** What {@link dev.outboxee.OutboxAdmin} takes and returns. */
@NullMarked
package dev.outboxee.admin;

import org.jspecify.annotations.NullMarked;
