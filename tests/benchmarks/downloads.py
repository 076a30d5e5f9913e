"""The least that it takes to get every page of a campaign from a wiki."""

import re
import time
import xmlrpc.client
from concurrent.futures import ThreadPoolExecutor


def download_dokuwiki(rig, wiki, namespace):
    """The seconds for a listing, and then the raw pages on four threads."""
    clients, began = [rig.on(wiki) for _ in range(4)], time.perf_counter()
    call = xmlrpc.client.dumps((namespace, {"depth": 0}), "dokuwiki.getPagelist").encode()
    clients[0].time(namespace, "/lib/exe/xmlrpc.php", call, {"Content-Type": "text/xml"})
    titles = re.findall(r"<name>id</name><value><string>([^<]+)", clients[0].body.decode())
    assert len(titles) == rig.size

    def download(part):
        for title in titles[part::4]:
            clients[part].time("======", "/doku.php", id=title, do="export_raw")

    with ThreadPoolExecutor(4) as readers:
        list(readers.map(download, range(4)))
    return time.perf_counter() - began


def download_mediawiki(rig, wiki, prefix):
    """The seconds at fifty pages a call, which is all that a plain account may ask for."""
    query = {"generator": "allpages", "gapprefix": prefix, "gaplimit": 50}
    following, pages, began = {"continue": ""}, 0, time.perf_counter()
    while following:
        reply = wiki.api("query", prop="revisions", rvprop="content|ids", **query, **following)
        following, pages = reply.get("continue"), pages + len(reply["query"]["pages"])
    assert pages >= rig.size
    return time.perf_counter() - began
