package weft.scenario;

import weft.sim.Transfer;

/** Is told what happens in a trial, from time 0 on, in the order of its ending. */
public interface Observer {
  Observer NONE = new Observer() {};

  default void operation(Operation operation) {}

  /**
   * Each transfer comes once, within the operation that posted it. Its ends are tasks, which {@link
   * Trial#taskOf} numbers.
   */
  default void transfer(int job, int operationNumber, Transfer transfer) {}
}
