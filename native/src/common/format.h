/*
 * The raw trace format. HOST.trace and HOST.status are runs of blocks. A block holds a stretch of
 * one stream, and a stream is a run of records, each a type and then unsigned LEB128 fields. Text
 * is a length and bytes. A field marked "+1" is stored one higher, so that 0 means none.
 *
 * Both the owner of a stream and the host's agent write blocks, with no lock between them, so
 * stretches may overlap. Every stretch begins and ends between records.
 */
#ifndef WEFT_FORMAT_H
#define WEFT_FORMAT_H

#include <stdint.h>
#include <string.h>

#include "common/clock.h"

#define BLOCK_MAGIC "WEFTTRC1"

enum {
  /* Stream 0 of a process holds its definitions, and each later one a thread. */
  DEFINITIONS_STREAM = 0,
  /* What a stream would add if it ended at the block's offset. Void if the stream went on. */
  BLOCK_SNAPSHOT = 1,
  NONE = -1,
};

struct block_header {
  char magic[8];
  uint64_t checksum; /* of all that follows, with the records padded by zeros to whole words */
  uint32_t length;   /* of the records */
  uint32_t flags;
  uint64_t process;
  uint64_t offset; /* of the first record, within the stream */
  uint32_t stream;
  uint32_t writer; /* the pid that read the anchor */
  uint64_t clock;  /* ticks are comparable where this is equal */
  struct anchor anchor;
};

enum record_type {
  /* In the definitions stream. */
  R_PROCESS = 1, /* pid, the three fields of the anchor at its start, host, program */
  R_RANK,        /* rank, size, whether it was left out by --ranks, job key */
  R_TEXT,        /* id, a path or the name of a region */
  R_MODULE,      /* start, end, load bias, file size, modification time, path */
  R_MEMBERS,     /* count, first world rank+1, zigzag stride: more members of the next R_COMM */
  R_COMM,        /* id, parent+1, how many members are local; with none, it is like its parent */
  R_WARNING,     /* text */
  R_EXIT,        /* tick */

  /* In a thread's stream. "Gap" is ticks since the last R_OPEN, R_CLOSE or end of an R_CALL. */
  R_SLOT,    /* id, api, nested, return address, text id+1, name */
  R_OPEN,    /* slot, gap: a call or region that has others inside it */
  R_CLOSE,   /* gap */
  R_STOPPED, /* slot, tick, enum mode: in a snapshot, a call neither opened nor returned */
  R_BIN,     /* enum bin_kind, first tick, last tick: heads the next two types */
  R_TOTAL,   /* slot, calls, ticks, least ticks, most ticks, bytes+1 */
  R_PAIR,    /* type of effect, comm+1, peer+1, tag, bytes+1, count */
  R_SYNC,    /* comm, ordinal, enum sync_role, tick of entry, ticks */
  R_DETACH,  /* the effects before this belong to a call that was not traced */

  /* Operations, named by a zigzag difference from the stream's last. As effects do, they precede
     the R_CALL or R_CLOSE of the call that had them. */
  R_POST,      /* op: begins; the call's effects from here to the next R_POST are its */
  R_DONE,      /* op */
  R_RECEIVED,  /* op, source, tag, bytes */
  R_CANCELLED, /* op */
  R_FREED,     /* op: let go before it was seen to complete */

  /* Effects: comm+1, peer+1, tag, bytes+1. A peer is a position in the communicator. */
  R_SEND,
  R_RECEIVE,
  R_EXPECT,    /* a receive was posted; R_RECEIVED has the rest */
  R_MATCHED,   /* as R_EXPECT, by a probe, whose call moves no bytes */
  R_ABOUT,     /* the call's communicator, root (as peer) and bytes */
  R_FANOUT,    /* a collective: root as peer, enum fanout as tag, bytes for each receiver */
  R_TO_PEER,   /* a transfer that meets no receive call; enum transfer_kind as tag */
  R_FROM_PEER, /* the same, fetched */

  R_CALL = 32, /* plus the slot: gap, ticks */
};

enum api { API_MPI, API_MPIIO, API_POSIX, API_STDIO, API_REGION };
enum fanout { TO_OTHERS, TO_ROOT, TO_HIGHER };
enum transfer_kind { KIND_COLLECTIVE, KIND_RMA };
enum sync_role { AWAITED = 1, WAITS = 2 };

enum bin_kind {
  BIN_EMPTY,
  BIN_FOLDED,   /* polls within a trace */
  BIN_TOTALS,   /* calls that are counted and not traced */
  BIN_SKIPPED,  /* sends and receives during a pause, counted only to keep later ones matched */
  BIN_OVERFLOW, /* as BIN_TOTALS, for a trace that has reached its size limit */
};

static inline uint8_t *put(uint8_t *at, uint64_t value) {
  while (__builtin_expect(value >= 0x80, 0)) {
    *at++ = (uint8_t)(value | 0x80);
    value >>= 7;
  }
  *at++ = (uint8_t)value;
  return at;
}

/* Short times hover around the one-byte limit, where a branch would often be mispredicted. */
static inline uint8_t *put_ticks(uint8_t *at, uint64_t ticks) {
  *at = (uint8_t)(ticks | 0x80);
  return put(at + 1, ticks >> 7);
}

static inline uint8_t *put_signed(uint8_t *at, int64_t value) {
  return put(at, ((uint64_t)value << 1) ^ (uint64_t)(value >> 63));
}

enum { MAX_TEXT = 4096 };

static inline uint8_t *put_text(uint8_t *at, const char *text) {
  size_t length = strlen(text);
  if (length > MAX_TEXT) length = MAX_TEXT;
  at = put(at, length);
  memcpy(at, text, length);
  return at + length;
}

#endif
