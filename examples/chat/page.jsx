import { useChat } from "@ai-sdk/react";
import { DefaultChatTransport } from "ai";
import { createRoot } from "react-dom/client";

const access = async () => (await fetch("/chat-token", { method: "POST" })).json();
// A new token for each request, so that none expires while the page is open.
const headers = async () => ({ Authorization: `Bearer ${(await access()).token}` });

const id = (sessionStorage.chat ??= crypto.randomUUID());
const { api } = await access();
const transport = new DefaultChatTransport({ api, headers });
const history = await (await fetch(`${api}/${id}`, { headers: await headers() })).json();

function Chat() {
  const chat = useChat({ id, transport, messages: history.messages, resume: true });
  const cancel = async () => fetch(`${api}/${id}/cancel`, { method: "POST", headers: await headers() });
  return (
    <main data-status={chat.status}>
      {chat.messages.map((message) => (
        <p key={message.id} className={message.role}>
          {message.parts.map((part, at) => {
            if (part.type === "text") return <span key={at}>{part.text}</span>;
            if (part.type === "dynamic-tool") return <small key={at}>{part.toolName}</small>;
          })}
        </p>
      ))}
      {chat.error && <p role="alert">{chat.error.message}</p>}
      <form action={(form) => void chat.sendMessage({ text: form.get("text") })}>
        <input name="text" aria-label="Message" autoComplete="off" required />
        <button>Send</button>
        <button type="button" onClick={cancel}>Stop</button>
        <button type="button" onClick={() => chat.regenerate()}>Again</button>
      </form>
    </main>
  );
}

createRoot(document.getElementById("chat")).render(<Chat />);
