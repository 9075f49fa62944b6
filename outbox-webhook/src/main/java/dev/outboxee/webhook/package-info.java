/** Webhook endpoints that an application registers while it runs. Those in the configuration need no Java. */
@NullMarked
package dev.outboxee.webhook;

import org.jspecify.annotations.NullMarked;
