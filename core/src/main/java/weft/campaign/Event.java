package weft.campaign;

import weft.fabric.Channel;
import weft.table.EventType;

/** A line of the fabric's log, about the port at which {@code channel} begins. */
record Event(long timeS, Channel channel, EventType type, long count, String text) {}
