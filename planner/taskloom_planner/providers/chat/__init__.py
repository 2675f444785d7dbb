"""OpenAI's chat completions, which most other servers speak too."""

from taskloom_planner.providers.api import Api
from taskloom_planner.providers.chat.body import refused_fields, write_body
from taskloom_planner.providers.chat.reply import ChatReader

API = Api("/chat/completions", write_body, ChatReader, refused_fields)
