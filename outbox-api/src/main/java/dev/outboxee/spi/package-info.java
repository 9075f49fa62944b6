/** The seams between the outbox's own modules. Applications do not use them, and they may change in any release. */
@NullMarked
package dev.outboxee.spi;

import org.jspecify.annotations.NullMarked;
