"""A child process: does one order at a time, and ends the moment that its server has gone."""

import _thread
import json
import os
import pickle
import shutil
import signal
import sys
import threading
import traceback
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from time import monotonic
from typing import BinaryIO

from qipan import g3, inarow, queens, xiangqi
from qipan._core.language import Message, speaking
from qipan.errors import InputWarning, QipanError
from qipan.serve._protocol import LENGTH, Order, Report, fault, framed, rendered
from qipan.serve._tasks.work import Answer, Work

_PROGRESS_SECONDS = 0.2


class Worker:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._orders: SimpleQueue[Order] = SimpleQueue()
        self._may_interrupt = self._must_stop = False
        # The pipes move aside, so that nothing in the library can read or print into them.
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def serve(self) -> None:
        signal.signal(signal.SIGINT, self._interrupted)
        threading.Thread(target=self._listen, args=[self._input], daemon=True).start()
        # Each name imports its module, which the first question would otherwise wait for.
        _ = xiangqi.Board, xiangqi.judge, queens.Puzzle, inarow.Board, g3.Game
        while True:
            order = self._orders.get()
            with speaking(order.languages[0]), warnings.catch_warnings(record=True) as notices:
                warnings.simplefilter("always", InputWarning)
                # The rest is for the interpreter, the answer and its pictures.
                work = Work(self._folder, order.memory * 5 // 8, order.languages, notices)
                self._send(self._do(order, work))

    def _listen(self, stream: BinaryIO) -> None:
        with suppress(OSError, pickle.UnpicklingError, EOFError):
            while len(head := stream.read(LENGTH.size)) == LENGTH.size:
                order = pickle.loads(stream.read(*LENGTH.unpack(head)))
                self._must_stop = order is None
                if order is not None:
                    self._orders.put(order)
                elif sys.platform == "win32":
                    _thread.interrupt_main()
                else:  # Only a real signal ends a wait for a lock.
                    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        shutil.rmtree(self._folder, ignore_errors=True)
        os._exit(0)

    def _interrupted(self, *_: object) -> None:
        if self._may_interrupt:
            self._may_interrupt = False
            raise KeyboardInterrupt

    def _do(self, order: Order, work: Work) -> Report:
        try:
            answer = self._answer(order, work)
            views = rendered(answer.view, order.languages)
            return Report("stopped" if self._must_stop else "done", views, answer.packed())
        except KeyboardInterrupt:
            return Report("stopped", {}, {})
        except QipanError as error:
            return fault("refused", error, order.languages)
        except MemoryError:
            return fault("refused", Message("out of memory"), order.languages)
        except Exception as error:
            traceback.print_exc()
            failure = Message("Qipan failed on this question: {error}", error=repr(error)[:300])
            return fault("failed", failure, order.languages)

    def _answer(self, order: Order, work: Work) -> Answer:
        module, name = order.task.split(".")
        task = getattr(import_module(f"qipan.serve._tasks.{module}"), name)
        arguments = json.loads(order.question)
        work.parts = order.parts
        is_over = threading.Event()
        reporter = threading.Thread(target=self._report, args=[work, is_over], daemon=True)
        reporter.start()
        try:
            self._may_interrupt = True
            if self._must_stop:
                raise KeyboardInterrupt
            answer: Answer = task(work, **arguments)
        except KeyboardInterrupt:
            if work.so_far is None:
                raise
            answer = work.so_far
        finally:
            self._may_interrupt = False
            is_over.set()
            reporter.join()
        return answer

    def _report(self, work: Work, is_over: threading.Event) -> None:
        """Passes on the latest progress, and spends at most a tenth of the time on that."""
        reported, pause = None, _PROGRESS_SECONDS
        while not is_over.wait(pause):
            if (latest := work.so_far) is not None and latest is not reported:
                reported, started = latest, monotonic()
                self._send(Report("working", rendered(latest.view, work.languages), {}))
                pause = max(_PROGRESS_SECONDS, 10 * (monotonic() - started))

    def _send(self, report: Report) -> None:
        with suppress(OSError):  # The server has gone, as the other thread is about to hear.
            self._output.write(framed(report))
            self._output.flush()


if __name__ == "__main__":
    Worker(Path(sys.argv[1])).serve()
