/** Throw-away databases and servers, all on loopback. */
@NullMarked
package dev.outboxee.support;

import org.jspecify.annotations.NullMarked;
