/**
 * The dispatcher in plain Java: time, threads and the store are passed in. All mutable state in this package is guarded
 * by the {@link dev.outboxee.timer.internal.engine.Engine}'s one lock, which is never held over a handler or the store.
 */
@NullMarked
package dev.outboxee.timer.internal.engine;

import org.jspecify.annotations.NullMarked;
