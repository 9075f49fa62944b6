/** The REST API and the console, as a servlet: a JAX-RS resource in this jar would join the application's own API. */
@NullMarked
package dev.outboxee.console.internal;

import org.jspecify.annotations.NullMarked;
