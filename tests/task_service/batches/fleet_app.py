from tests.task_service.batches.tiers import app_on

app = app_on("batch", "messages", batch_wait_s=3, poll_s=0.3)
