"""OpenAI's Responses API."""

from taskloom_planner.providers.api import Api
from taskloom_planner.providers.responses.body import write_body
from taskloom_planner.providers.responses.fields import CHAT_ONLY, refused_fields
from taskloom_planner.providers.responses.reply import ResponsesReader

API = Api("/responses", write_body, ResponsesReader, refused_fields, CHAT_ONLY)
