/** The thin CDI, EJB and MicroProfile shells around the engine. They are public only because the container needs it. */
@NullMarked
package dev.outboxee.timer.internal.container;

import org.jspecify.annotations.NullMarked;
