package weft.archive;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.run.Content;
import weft.run.Readers;
import weft.source.InputFile;
import weft.source.SourceFormat;

/** Tells the format and the content of new and changed files. */
record SurveyTask(List<Question> questions, ReadOptions options, String staging)
    implements Cluster.Task<List<SurveyTask.Answer>> {
  /** {@code earlier} is what a replaceable source has read at that path. */
  record Question(Listing.Stat stat, @Nullable Content earlier) implements Serializable {}

  /** {@code grown} is whether the file is the earlier content with more after it. */
  record Answer(FileRecord file, boolean grown) implements Serializable {}

  @Override
  public List<Answer> call() {
    Attempt.checkShared(staging);
    Readers readers = options.readers();
    return questions.stream().map(question -> answer(question, readers)).toList();
  }

  private static Answer answer(Question question, Readers readers) {
    try {
      InputFile file = new InputFile(Path.of(question.stat.path()));
      // The newest file of a rotated set may still be empty.
      if (question.stat.size() == 0 && !readers.recognizes(file)) {
        return new Answer(FileRecord.empty(question.stat), false);
      }
      SourceFormat format = readers.formatOf(file);
      Content now = Content.of(file);
      Content earlier = question.earlier;
      return new Answer(
          new FileRecord(question.stat, format.name(), format.company(file), now, ""),
          earlier != null && earlier.bytes() < now.bytes() && earlier.opens(file));
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      return new Answer(FileRecord.skipped(question.stat, e), false);
    }
  }
}
