"""The one HTTP client that all three servers are timed with, and what is made of its timings."""

import gzip
import statistics
import time
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

_IDLE_SECONDS = 60  # Waitress hangs up on a connection that is idle for two minutes.


class Client:
    """It keeps cookies, and its connection if the server allows. A wrong reply is an error, never a time."""

    def __init__(self, url, cookies=(), headers=()):
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=600)
        self._cookies, self._headers = dict(cookies), {"Accept-Encoding": "gzip", **dict(headers)}
        self.status, self.body, self._used = 0, b"", time.monotonic()

    def send(self, path, body=None, headers=(), /, **query):
        """GET, or with a body POST, a dict as a form. Returns the seconds until the last byte."""
        headers = self._headers | dict(headers)
        if self._cookies:
            headers["Cookie"] = "; ".join(map("=".join, self._cookies.items()))
        if isinstance(body, dict):
            body, headers["Content-Type"] = urlencode(body).encode(), "application/x-www-form-urlencoded"
        target = f"{path}?{urlencode(query)}" if query else path
        if time.monotonic() - self._used > _IDLE_SECONDS:
            self._connection.close()
        self._used, start = time.monotonic(), time.perf_counter()
        self._connection.request("GET" if body is None else "POST", target, body, headers)
        reply = self._connection.getresponse()
        data = reply.read()
        seconds = time.perf_counter() - start
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            name, _, value = cookie.partition(";")[0].partition("=")
            self._cookies[name] = value
        self.status = reply.status
        self.body = gzip.decompress(data) if reply.getheader("Content-Encoding") == "gzip" else data
        return seconds

    def time(self, expected, path, body=None, headers=(), /, **query):
        seconds = self.send(path, body, headers, **query)
        assert self.status < 400, f"{path} {query}: {self.status} {self.body[:300]}"
        assert expected.encode() in self.body, f"{path} {query}: no {expected!r} in {self.body[:300]}"
        return seconds

    def close(self):
        self._connection.close()


class Times(list):
    """Seconds."""

    @property
    def median(self):
        return statistics.median(self)

    @property
    def p95(self):
        return statistics.quantiles(self, n=20, method="inclusive")[-1]

    def __str__(self):
        return f"{self.median * 1000:.1f} / {self.p95 * 1000:.1f} ms"


def interleaved(inputs, *measures):
    """Give each input to every measure in turn, so that they share the machine's good and bad moments.

    A measure may return None to sit an input out.
    """
    times = [Times() for _ in measures]
    for each in inputs:
        for measure, kept in zip(measures, times, strict=True):
            if (seconds := measure(each)) is not None:
                kept.append(seconds)
    return times


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start
