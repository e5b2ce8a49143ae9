package weft.cli.output;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar that shows on a terminal only, and leaves no trace. Any thread may move it. */
public final class Progress implements AutoCloseable {
  private static final int UPDATE_MILLIS = 200;
  private static final int WIDEST = 100;
  private static final int PERCENT = 100;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter err;
  private final @Nullable ProgressBar bar;

  public Progress(String task, PrintWriter err) {
    this.err = InertWriter.raw(err);
    bar = Terminal.ofStandardOutput().map(screen -> open(task, screen, this.err)).orElse(null);
  }

  /** The total may change as the work goes on. */
  public void show(long done, long total) {
    if (bar != null) {
      bar.maxHint(Math.max(1, total)).stepTo(Math.min(done, total));
    }
  }

  /** For work that is not counted in pieces. */
  public void showShare(double done) {
    show((long) (done * PERCENT), PERCENT);
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      err.print(ERASE_LINE);
      err.flush();
    }
  }

  private static ProgressBar open(String task, Terminal screen, PrintWriter err) {
    return new ProgressBarBuilder()
        .setTaskName(task)
        .setInitialMax(PERCENT)
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(UPDATE_MILLIS)
        .setConsumer(
            new DelegatingProgressBarConsumer(
                line -> err.append('\r').append(line).flush(),
                Math.min(WIDEST, screen.columns() - 1)))
        .build();
  }
}
