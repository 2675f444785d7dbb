"""One try at a webhook: a signed POST."""

import asyncio
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx2
from standardwebhooks import Webhook

from taskloom_contract.errors import ConfigError, InvalidRequest
from taskloom_contract.proxies import proxy_for
from taskloom_contract.retry_after import retry_after_s
from taskloom_contract.values import clip
from taskloom_service.outbox.deliveries import ClaimedDelivery, Undelivered
from taskloom_service.outbox.targets import check_target
from taskloom_service.settings import Settings

TIMEOUT_S = 15
MAX_REPLY_BYTES = 65_536

_REPLY_BODY_S = 1


class WebhookSender:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._clients: dict[str | None, httpx2.AsyncClient] = {}

    async def __call__(self, delivery: ClaimedDelivery) -> None:
        try:
            # The operator may have taken the origin off the list since the job was accepted.
            check_target(self._settings, delivery.url)
            client = self._client(proxy_for(delivery.url))
            async with asyncio.timeout(TIMEOUT_S):
                reply = await client.send(self._signed(delivery), stream=True)
        except (InvalidRequest, ConfigError) as refusal:
            raise Undelivered(refusal.message) from None
        except TimeoutError:
            raise Undelivered(f"The receiver did not answer within {TIMEOUT_S} s.") from None
        except httpx2.HTTPError as error:
            # Other errors quote the receiver's bytes, which are not for the tenant to read.
            cause = clip(str(error), 200) if isinstance(error, httpx2.ConnectError) else ""
            said = f"{type(error).__name__}: {cause}".removesuffix(": ")
            raise Undelivered(f"The request failed ({said}).") from None
        await _discard(reply)
        if not reply.is_success:
            note = " Redirects are not followed." if reply.is_redirect else ""
            raise Undelivered(
                f"The receiver answered {reply.status_code}.{note}",
                final=reply.status_code == httpx2.codes.GONE,
                wait_s=retry_after_s(reply.headers.get("retry-after", "")) or 0,
            )

    async def aclose(self) -> None:
        for client in self._clients.values():
            await client.aclose()

    def _client(self, proxy: str | None) -> httpx2.AsyncClient:
        if proxy not in self._clients:
            # `OutboxSender` bounds each receiver. A shared bound would let one starve the others.
            limits = httpx2.Limits(max_connections=None)
            self._clients[proxy] = httpx2.AsyncClient(
                transport=httpx2.AsyncHTTPTransport(proxy=proxy, limits=limits),
                follow_redirects=False,
                cookies=CookieJar(DefaultCookiePolicy(allowed_domains=())),
                timeout=None,
            )
        return self._clients[proxy]

    def _signed(self, delivery: ClaimedDelivery) -> httpx2.Request:
        assert self._settings.webhook_secret
        signer, now = Webhook(self._settings.webhook_secret.get_secret_value()), datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "user-agent": "Taskloom",
            "webhook-id": delivery.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": signer.sign(delivery.id, now, delivery.body),
        }
        return httpx2.Request("POST", delivery.url, headers=headers, content=delivery.body.encode())


async def _discard(reply: httpx2.Response) -> None:
    """Only the status counts. Reading a short body to its end keeps the connection usable."""
    with suppress(TimeoutError, httpx2.HTTPError):
        async with aclosing(reply), asyncio.timeout(_REPLY_BODY_S):
            async for _ in reply.aiter_raw():
                if reply.num_bytes_downloaded > MAX_REPLY_BYTES:
                    break
