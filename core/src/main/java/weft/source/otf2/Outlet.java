package weft.source.otf2;

import weft.source.Exchanges;
import weft.table.Row;

/** Takes what one pass finds in one process. Each pass wants only a part. */
interface Outlet {
  default void call(Call call) {}

  default void row(Row row) {}

  default void send(Exchanges.Send send) {}

  default void receive(Exchanges.Receive receive) {}

  default void sync(Exchanges.Sync sync) {}

  /** For the first pass. */
  static Outlet surveying(Exchanges exchanges) {
    return new Outlet() {
      @Override
      public void send(Exchanges.Send send) {
        exchanges.send(send);
      }

      @Override
      public void receive(Exchanges.Receive receive) {
        exchanges.receive(receive);
      }

      @Override
      public void sync(Exchanges.Sync sync) {
        exchanges.sync(sync);
      }
    };
  }
}
