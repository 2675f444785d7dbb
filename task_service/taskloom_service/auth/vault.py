"""What is encrypted while it is stored, such as a job's `tool_context`."""

import base64
import hmac

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from pydantic import SecretStr
from pydantic_core import from_json, to_json

from taskloom_contract.errors import ConfigError, InvalidRequest
from taskloom_contract.values import JsonObject


class Vault:
    """It writes with the first key, and reads with either."""

    def __init__(self, secret_key: SecretStr | None, secondary: SecretStr | None = None) -> None:
        self._secrets = [secret_key.get_secret_value().encode() if secret_key else b""]
        if secondary:
            self._secrets.append(secondary.get_secret_value().encode())
        self._fernet = self.cipher_for("tool_context")

    def key_for(self, purpose: str) -> bytes:
        return self._keys_for(purpose)[0]

    def cipher_for(self, purpose: str) -> MultiFernet:
        return MultiFernet(Fernet(base64.urlsafe_b64encode(key)) for key in self._keys_for(purpose))

    def digests(self, purpose: str, text: str) -> tuple[str, ...]:
        """One for each key; store the first. They are keyed because the text may hold secrets."""
        keys = self._keys_for(purpose)
        return tuple(hmac.digest(key, text.encode(), "sha256")[:16].hex() for key in keys)

    def _keys_for(self, purpose: str) -> list[bytes]:
        return [hmac.digest(secret, purpose.encode(), "sha256") for secret in self._secrets]

    @property
    def has_key(self) -> bool:
        return bool(self._secrets[0])

    def encrypt(self, data: bytes) -> bytes:
        """Without a key this hides nothing."""
        return self._fernet.encrypt(data)

    def decrypt(self, sealed: bytes) -> bytes | None:
        try:
            return self._fernet.decrypt(sealed)
        except InvalidToken:
            return None

    def seal(self, context: JsonObject) -> bytes | None:
        if context and not self.has_key:
            raise InvalidRequest(
                "`tool_context` is stored encrypted, and there is no key for that. Set "
                "TASKLOOM_SECRET_KEY to the same long random string on the API and all workers.",
                code="no_secret_key",
            )
        return self.encrypt(to_json(context)) if context else None

    def unseal(self, sealed: bytes | None) -> JsonObject:
        if (text := self.decrypt(sealed) if sealed else b"{}") is None:
            raise ConfigError(
                "This worker cannot decrypt the task's `tool_context`. Give it the same "
                "TASKLOOM_SECRET_KEY as the API, then retry the task with its `tool_context`.",
                code="wrong_secret_key",
            )
        context: JsonObject = from_json(text)
        return context
