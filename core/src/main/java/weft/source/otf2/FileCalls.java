package weft.source.otf2;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.table.Api;

/** Gives the calls of one process their files and bytes, from its I/O events. */
final class FileCalls {
  /** By the mode of an operation. */
  private static final List<Region> IMPLIED =
      Stream.of("read", "write", "fsync").map(name -> new Region(Api.POSIX, name)).toList();

  private static final int FLUSH = 2;

  private final Definitions definitions;
  private final CallStack stack;
  private final Requests requests;

  /** The call of the last operation, until that is complete or known to be non-blocking. */
  private @Nullable Call begun;

  private boolean flushes;

  FileCalls(Definitions definitions, CallStack stack, Requests requests) {
    this.definitions = definitions;
    this.stack = stack;
    this.requests = requests;
  }

  void accept(Events event, long timeNs) {
    Call call = stack.top();
    if (call == null || call.region.api() == Api.REGION) {
      if (event.type != EventType.IO_OPERATION_BEGIN || event.operation >= IMPLIED.size()) {
        return;
      }
      call = stack.enter(IMPLIED.get(event.operation), timeNs);
      call.implied = true;
    }
    if (call.file == null && call.region.api() != Api.MPI) {
      call.file =
          event.type == EventType.IO_DELETE_FILE
              ? definitions.file(event.subject)
              : definitions.fileOfHandle(event.subject);
    }
    switch (event.type) {
      case IO_OPERATION_BEGIN -> {
        begun = call;
        flushes = event.operation == FLUSH;
      }
      case IO_OPERATION_ISSUED, IO_OPERATION_COMPLETE, IO_OPERATION_CANCELLED -> {
        conclude(event, call);
        if (call.implied) {
          stack.pop(timeNs);
        }
      }
      default -> {}
    }
  }

  void finish() {
    requests.finish();
  }

  private void conclude(Events event, Call call) {
    // Ids are unique only for one handle.
    long request = event.request * 1_000_003 + event.subject;
    long bytes = flushes && call.equals(begun) ? Events.NONE : event.bytes;
    if (event.type == EventType.IO_OPERATION_ISSUED) {
      requests.post(request, new Requests.Posting(call, 0, Requests.Kind.OTHER, null, 0));
    } else if (requests.isOpen(request)) {
      requests.end(
          request,
          new Requests.Ending(
              call, false, posting -> (posting == null ? call : posting.call()).addBytes(bytes)));
    } else if (call.region.api() != Api.MPI) {
      call.addBytes(bytes);
    }
  }
}
