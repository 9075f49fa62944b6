/** For an application's own tests: {@link dev.outboxee.testkit.OutboxKit} and {@link dev.outboxee.testkit.EventExamples}. */
@NullMarked
package dev.outboxee.testkit;

import org.jspecify.annotations.NullMarked;
