package weft.fit;

import java.util.List;

/** The default method: formulas chosen by evidence, and trends where none fits. */
final class WeftModeler implements Modeler {
  @Override
  public Model fit(Series series) {
    return fitAll(List.of(series)).get(0);
  }

  @Override
  public List<Model> fitAll(List<Series> series) {
    List<Analysis> analyses = series.parallelStream().map(Analysis::new).toList();
    Study study = new Study(analyses.stream().flatMap(Analysis::lesson).toList());
    return analyses.stream().map(analysis -> analysis.model(study)).toList();
  }
}
