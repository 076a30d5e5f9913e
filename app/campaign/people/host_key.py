"""The data folder's secret. It signs cookies and the host's tokens, so whoever can read it is the host."""

import hashlib
import secrets
from pathlib import Path

from itsdangerous import BadSignature, TimestampSigner

from app.campaign.people.signed_out import SignedOutBrowsers
from app.campaign.storage.data_folder import write_private

TOKEN_HOURS = 24
_KEY_BYTES = 32


class HostKey:
    def __init__(self, data: Path) -> None:
        path = data / "host.key"
        # With a key that was cut short, anybody could sign as the host.
        if not path.exists() or path.stat().st_size < 2 * _KEY_BYTES:
            write_private(path, secrets.token_hex(_KEY_BYTES))
        self.secret = path.read_text(encoding="latin-1")
        self.label = hashlib.sha256(f"label {self.secret}".encode()).hexdigest()[:8]
        """Tells this data folder from others, and gives nothing away."""
        self.signed_out = SignedOutBrowsers(data)
        self._signer = TimestampSigner(self.secret, salt="host", digest_method=hashlib.sha256)

    def token(self) -> str:
        return self._signer.sign("host").decode()

    def accepts(self, token: str) -> bool:
        try:
            return self._signer.unsign(token, max_age=TOKEN_HOURS * 3600) == b"host"
        except BadSignature:
            return False
