import gc
import statistics
import time


def table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(cell, row)) + " |", flush=True)
    print()


def cell(value):
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value or "")


def median_ms(call, prepare=lambda: None, runs=7):
    """CPU time. `call` gets what `prepare` returns, and only `call` is timed."""
    times = []
    for _ in range(runs):
        subject = prepare()
        gc.collect()  # Or the call would pay for the lists that earlier runs left behind.
        began = time.process_time()
        call(subject)
        times.append(time.process_time() - began)
    return statistics.median(times) * 1000


def p95(samples):
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]
