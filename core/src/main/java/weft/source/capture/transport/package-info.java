/**
 * What the packet reader tells the layer above the transport: flows, whole messages, and which
 * flows form a connection.
 */
@NullMarked
package weft.source.capture.transport;

import org.jspecify.annotations.NullMarked;
