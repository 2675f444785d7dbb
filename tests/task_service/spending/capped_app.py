from taskloom import App, Tenant
from tests.task_service.team import priced

app = App(agents=[priced()], tenants={"*": Tenant(daily_usd=30)})
