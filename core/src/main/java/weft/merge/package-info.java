/**
 * Work across hosts: matching sends to receives, and aligning clocks by what the matched messages
 * and the collectives prove. Nothing here holds more than a bounded share of its input in memory.
 */
@NullMarked
package weft.merge;

import org.jspecify.annotations.NullMarked;
