package weft.source.strace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/**
 * What a system call's name says about its line.
 *
 * @param known Linux has a call of this name, which tells a line from a program's own output
 * @param movesData its result is a number of bytes
 */
record Syscall(String name, boolean known, boolean movesData, Target target, Effect effect) {
  /** Which arguments name the file. A copy between two files counts for the one it writes. */
  enum Target {
    NONE,
    DESCRIPTOR,
    THIRD_DESCRIPTOR,
    PATH,
    FOLDER_AND_PATH
  }

  /** What later lines depend on. */
  enum Effect {
    NONE,
    OPEN,
    DUPLICATE,
    /** {@code fcntl}, which duplicates if its arguments say so. */
    CONTROL,
    CLOSE,
    CLOSE_RANGE,
    CHANGE_FOLDER,
    SPAWN,
    EXECUTE,
    EXIT
  }

  private static final Set<String> KNOWN = words(listed());
  private static final Set<String> TRANSFERS =
      words(
          """
          read write pread pwrite pread64 pwrite64 readv writev preadv pwritev preadv2 pwritev2
          send recv sendto recvfrom sendmsg recvmsg sendfile sendfile64 vmsplice""");
  private static final Set<String> OTHER_TRANSFERS =
      words("splice tee copy_file_range process_vm_readv process_vm_writev");
  private static final Set<String> ON_DESCRIPTORS =
      words(
          """
          close lseek _llseek fsync fdatasync syncfs sync_file_range fstat fstat64 fstatfs
          fstatfs64 ftruncate ftruncate64 fallocate fadvise64 fadvise64_64 readahead flock fcntl
          fcntl64 ioctl dup dup2 dup3 getdents getdents64 fchmod fchown fchdir fgetxattr fsetxattr
          flistxattr fremovexattr""");
  private static final Set<String> ON_PATHS =
      words(
          """
          open creat stat stat64 lstat lstat64 statfs statfs64 access unlink rename mkdir rmdir
          truncate truncate64 chmod chown lchown readlink link mknod utime utimes chdir execve
          getxattr lgetxattr setxattr lsetxattr listxattr llistxattr removexattr""");
  private static final Set<String> ON_PATHS_IN_FOLDERS =
      words(
          """
          openat openat2 newfstatat fstatat fstatat64 statx faccessat faccessat2 unlinkat renameat
          renameat2 mkdirat mknodat fchmodat fchownat readlinkat linkat utimensat execveat""");

  static Syscall named(byte[] ascii) {
    String name = new String(ascii, StandardCharsets.US_ASCII);
    return new Syscall(
        name,
        KNOWN.contains(name) || name.startsWith("syscall_"),
        TRANSFERS.contains(name) || OTHER_TRANSFERS.contains(name),
        targetOf(name),
        effectOf(name));
  }

  private static Target targetOf(String name) {
    if (TRANSFERS.contains(name) || ON_DESCRIPTORS.contains(name)) {
      return Target.DESCRIPTOR;
    }
    if (name.equals("splice") || name.equals("copy_file_range")) {
      return Target.THIRD_DESCRIPTOR;
    }
    if (ON_PATHS_IN_FOLDERS.contains(name)) {
      return Target.FOLDER_AND_PATH;
    }
    return ON_PATHS.contains(name) ? Target.PATH : Target.NONE;
  }

  private static Effect effectOf(String name) {
    return switch (name) {
      case "open", "openat", "openat2", "creat" -> Effect.OPEN;
      case "dup", "dup2", "dup3" -> Effect.DUPLICATE;
      case "fcntl", "fcntl64" -> Effect.CONTROL;
      case "close" -> Effect.CLOSE;
      case "close_range" -> Effect.CLOSE_RANGE;
      case "chdir", "fchdir" -> Effect.CHANGE_FOLDER;
      case "clone", "clone3", "fork", "vfork" -> Effect.SPAWN;
      case "execve", "execveat" -> Effect.EXECUTE;
      case "exit_group" -> Effect.EXIT;
      default -> Effect.NONE;
    };
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }

  private static String listed() {
    try {
      return IOUtils.toString(Syscall.class.getResource("syscalls.txt"), StandardCharsets.US_ASCII);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
