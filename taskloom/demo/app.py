"""The demo's app, for the order that `taskloom demo` has put in the environment."""

import os

from taskloom.demo.agents import review_app
from taskloom.demo.order import VARIABLE, Order

app = review_app(Order.loads(os.environ[VARIABLE]))
