BEGIN TRANSACTION;
CREATE TABLE api_keys (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	name VARCHAR, 
	scopes JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	revoked_at DOUBLE, roles JSON, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
);
INSERT INTO "api_keys" VALUES('7d9881d1e681','acme','98396c1f0b69d3abc5ea1cdc80455bf57b576285962b1bc0321426de5fbeeef5',NULL,'["*"]',1.79886230864913463593e+09,NULL,'["admin"]');
INSERT INTO "api_keys" VALUES('76ff27053ed0','acme','limited:1c3d29e30217fb110087e69c842ea27625cf0d61f1b50d938a8cfaa3d08c75d5','manager','["*"]',1.79886230901171851161e+09,NULL,'["approver"]');
CREATE TABLE artifact_parts (
	location VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (location, number)
);
CREATE TABLE "artifacts" (
	id VARCHAR NOT NULL, 
	task_id VARCHAR, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR, 
	gate_id VARCHAR, 
	name VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	size INTEGER NOT NULL, 
	content BLOB, 
	created_at DOUBLE NOT NULL, 
	location VARCHAR, 
	PRIMARY KEY (id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE audit (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	actor VARCHAR NOT NULL, 
	action VARCHAR NOT NULL, 
	via VARCHAR, 
	task_id VARCHAR, 
	digest VARCHAR, 
	details JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "audit" VALUES('5387b413-c741-458d-9185-8fd3fc90de00','acme','command line','key.create',NULL,NULL,NULL,'{"key_id":"7d9881d1e681","roles":["admin"],"scopes":["*"]}',1.79886230864950013167e+09);
INSERT INTO "audit" VALUES('7ae1782c-8dd5-4cd5-94f3-3706eaca8c54','acme','key:7d9881d1e681','task.submit',NULL,'1c163902-01ec-49e6-aca2-5a5a52f1b32a',NULL,'{"agent":"lead"}',1.79886230891254496572e+09);
INSERT INTO "audit" VALUES('8c60fd22-5ca4-40fc-90df-5ed1c70a28de','acme','key:7d9881d1e681','task.submit',NULL,'0ba1b863-c6a3-4889-bd8a-cdf4dd358f30',NULL,'{"agent":"lead"}',1.79886230895376896853e+09);
INSERT INTO "audit" VALUES('c37d3c94-cd93-4543-ae94-fadaaab2de02','acme','key:7d9881d1e681','task.submit',NULL,'f188dba8-f63f-4a69-a4bf-1de53efbc8e4',NULL,'{"agent":"lead"}',1.79886230897625494008e+09);
INSERT INTO "audit" VALUES('c5e7324f-f3a8-4be6-a7a5-b0063c485538','acme','key:7d9881d1e681','task.pause',NULL,'f188dba8-f63f-4a69-a4bf-1de53efbc8e4','f5f2acc0c1c2f325cb5ac94bcdb6729b','{}',1.79886230900937700268e+09);
INSERT INTO "audit" VALUES('f6766567-1ab9-4b84-aba1-845ad426ea2b','acme','command line','key.create',NULL,NULL,NULL,'{"key_id":"76ff27053ed0","name":"manager","roles":["approver"],"scopes":["*"]}',1.79886230901186132437e+09);
INSERT INTO "audit" VALUES('1af69937-14b0-4c08-91fc-11dce1bd211d','acme','manager','approval.approve',NULL,'f188dba8-f63f-4a69-a4bf-1de53efbc8e4','27b01607a1f646deff1e4a261976d7c9','{"approval_id":"42b13442-9a24-4e82-9bb1-0db6d538fe0b","tool":"measure","edited":true}',1.7988623092739696503e+09);
INSERT INTO "audit" VALUES('eeb22a0a-89f0-440a-b353-12cd949e77ac','acme','key:7d9881d1e681','caps.set',NULL,NULL,'b25627aa955d288dfb60bcbe0263869f','{"caps":{"daily_usd":0.772,"monthly_usd":null}}',1.79886230930200266835e+09);
INSERT INTO "audit" VALUES('45a64c79-314e-40bf-9453-1540fc27be1f','acme','key:7d9881d1e681','task.submit',NULL,'83b25d70-2998-4bbd-bb7b-d2a78286469b',NULL,'{"agent":"lead"}',1.79886231031036496162e+09);
INSERT INTO "audit" VALUES('e9452772-c18c-47b5-899e-e4fa1aa42719','acme','key:7d9881d1e681','caps.set',NULL,NULL,'004f545444ce327bb798f9ad030a81af','{"caps":{"daily_usd":null,"monthly_usd":0.1}}',1.79886231033814549453e+09);
INSERT INTO "audit" VALUES('d92aa503-90e2-4c7d-a6b5-a4767bb51118','acme','key:7d9881d1e681','bulk.resume',NULL,NULL,'b9cf150788b6d30d6b7875d69f372e10','{"bulk_id":"d92aa503-90e2-4c7d-a6b5-a4767bb51118","matched":1,"filter":{"label":"given"}}',1.79886231136293077469e+09);
INSERT INTO "audit" VALUES('fabf2c1e-7f71-4458-8bcb-6c8fe03650d0','acme','key:7d9881d1e681','user.erase',NULL,NULL,'81fcfb40ad93c68dfbc0a8b2362193df','{"erasure_id":"fabf2c1e-7f71-4458-8bcb-6c8fe03650d0"}',1.79886231137124967573e+09);
CREATE TABLE bulk_actions (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	action VARCHAR NOT NULL, 
	caller JSON NOT NULL, 
	skipped JSON NOT NULL, 
	matched INTEGER NOT NULL, 
	changed INTEGER NOT NULL, 
	next_batch INTEGER NOT NULL, 
	next_at DOUBLE, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "bulk_actions" VALUES('d92aa503-90e2-4c7d-a6b5-a4767bb51118','acme','resume','{"tenant_id":"acme","scopes":["*"],"roles":["admin"],"actor":"key:7d9881d1e681","via":null,"key_id":"7d9881d1e681","idempotency_key":null}','{}',1,0,0,1.79886232137779617304e+09,1.79886231136321330078e+09);
CREATE TABLE bulk_batches (
	bulk_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	task_ids JSON NOT NULL, 
	PRIMARY KEY (bulk_id, number), 
	FOREIGN KEY(bulk_id) REFERENCES bulk_actions (id) ON DELETE CASCADE
);
INSERT INTO "bulk_batches" VALUES('d92aa503-90e2-4c7d-a6b5-a4767bb51118',0,'["f188dba8-f63f-4a69-a4bf-1de53efbc8e4"]');
CREATE TABLE cache (
	tenant_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	value JSON NOT NULL, 
	expires_at DOUBLE NOT NULL, session_id VARCHAR, user_id VARCHAR, 
	PRIMARY KEY (tenant_id, "key")
);
CREATE TABLE ended_passes (
	id VARCHAR NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE erasures (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	subject VARCHAR, 
	tasks INTEGER NOT NULL, 
	error JSON, 
	next_at DOUBLE, 
	through DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "erasures" VALUES('fabf2c1e-7f71-4458-8bcb-6c8fe03650d0','acme','user_id','gone',0,NULL,1.79886232637146401404e+09,1.7988623113714652061e+09,1.79886231137146544454e+09);
CREATE TABLE inbox (
	task_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	about VARCHAR, 
	body JSON, 
	delivered BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id, "key"), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE journal (
	task_id VARCHAR NOT NULL, 
	seq INTEGER NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	"key" VARCHAR, 
	identity VARCHAR NOT NULL, 
	reads INTEGER NOT NULL, 
	data JSON NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id, seq)
);
INSERT INTO "journal" VALUES('1c163902-01ec-49e6-aca2-5a5a52f1b32a',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886230891254401205e+09);
INSERT INTO "journal" VALUES('1c163902-01ec-49e6-aca2-5a5a52f1b32a',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":13.4}',1.79886230892597675321e+09);
INSERT INTO "journal" VALUES('1c163902-01ec-49e6-aca2-5a5a52f1b32a',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":86,"output_tokens":2,"cost_usd":0.088},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":6.6,"prompt":[{"role":"user","content":"billed"}],"sent":{"messages":[0],"tools":["measure"]}}',1.7988623089376678467e+09);
INSERT INTO "journal" VALUES('1c163902-01ec-49e6-aca2-5a5a52f1b32a',4,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":29.0,"stats":{"messages":3}}',1.7988623089415006638e+09);
INSERT INTO "journal" VALUES('0ba1b863-c6a3-4889-bd8a-cdf4dd358f30',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886230895376801487e+09);
INSERT INTO "journal" VALUES('0ba1b863-c6a3-4889-bd8a-cdf4dd358f30',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":11.9}',1.79886230896568250652e+09);
INSERT INTO "journal" VALUES('0ba1b863-c6a3-4889-bd8a-cdf4dd358f30',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":87,"output_tokens":2,"cost_usd":0.089},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.8,"prompt":[{"role":"user","content":"to erase"}],"sent":{"messages":[0],"tools":["measure"]}}',1.79886230896971511844e+09);
INSERT INTO "journal" VALUES('0ba1b863-c6a3-4889-bd8a-cdf4dd358f30',4,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":17.6,"stats":{"messages":3}}',1.79886230897140049931e+09);
INSERT INTO "journal" VALUES('f188dba8-f63f-4a69-a4bf-1de53efbc8e4',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886230897625398628e+09);
INSERT INTO "journal" VALUES('f188dba8-f63f-4a69-a4bf-1de53efbc8e4',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":5.4}',1.79886230898163485521e+09);
INSERT INTO "journal" VALUES('f188dba8-f63f-4a69-a4bf-1de53efbc8e4',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":86,"output_tokens":9,"cost_usd":0.095},"text":"","tool_calls":[{"id":"call_s0_0","name":"measure","arguments":"{\"text\": \"\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.1,"prompt":[{"role":"user","content":"typed"}],"sent":{"messages":[0],"tools":["measure"]}}',1.79886230898630428316e+09);
INSERT INTO "journal" VALUES('f188dba8-f63f-4a69-a4bf-1de53efbc8e4',4,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"measure","approval_id":"42b13442-9a24-4e82-9bb1-0db6d538fe0b"}',1.7988623089921386242e+09);
INSERT INTO "journal" VALUES('f188dba8-f63f-4a69-a4bf-1de53efbc8e4',5,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79886230899498414988e+09);
INSERT INTO "journal" VALUES('f188dba8-f63f-4a69-a4bf-1de53efbc8e4',6,'acme','pause.requested',NULL,'""',0,'{}',1.79886230900937604901e+09);
INSERT INTO "journal" VALUES('f188dba8-f63f-4a69-a4bf-1de53efbc8e4',7,'acme','approval.decided','tool:0/confirmation','"measure 00ef50515260"',1,'{"approve":true,"feedback":null,"args":{"text":"[REDACTED]"},"expired":false,"approval_id":"42b13442-9a24-4e82-9bb1-0db6d538fe0b","status":"approved","decided_by":"manager","is_redacted":true}',1.79886230927396869663e+09);
INSERT INTO "journal" VALUES('83b25d70-2998-4bbd-bb7b-d2a78286469b',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886231031036400796e+09);
INSERT INTO "journal" VALUES('83b25d70-2998-4bbd-bb7b-d2a78286469b',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":10.1}',1.79886231032042908663e+09);
INSERT INTO "journal" VALUES('83b25d70-2998-4bbd-bb7b-d2a78286469b',3,'acme','task.waiting',NULL,'""',0,'{"reason":"spend_limit"}',1.79886231033188152316e+09);
CREATE TABLE kept_secrets (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	secrets BLOB NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE loose_content (
	location VARCHAR NOT NULL, 
	due_at DOUBLE NOT NULL, 
	PRIMARY KEY (location)
);
CREATE TABLE map_items (
	task_id VARCHAR NOT NULL, 
	call_key VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	child_id VARCHAR NOT NULL, 
	input JSON, 
	PRIMARY KEY (task_id, call_key, position), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE model_batches (
	id VARCHAR NOT NULL, 
	pool VARCHAR NOT NULL, 
	remote_id VARCHAR, 
	sent_at DOUBLE, 
	failures INTEGER NOT NULL, 
	cancelled BOOLEAN NOT NULL, 
	claim VARCHAR, 
	poll_s DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	next_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE model_paces (
	model VARCHAR NOT NULL, 
	requests_at DOUBLE NOT NULL, 
	tokens_at DOUBLE NOT NULL, 
	blocked_until DOUBLE NOT NULL, 
	PRIMARY KEY (model)
);
CREATE TABLE notices (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE patches (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	user_id VARCHAR, 
	owner_id VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	merge_strategy VARCHAR NOT NULL, 
	merge_key VARCHAR, 
	content JSON NOT NULL, 
	spawned_at DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	decided_at DOUBLE, 
	PRIMARY KEY (id), 
	CONSTRAINT patches_status CHECK (status IN ('pending', 'applied', 'rejected', 'superseded')), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE permit_queue (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	at_most INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	granted_at DOUBLE, 
	PRIMARY KEY (id)
);
CREATE TABLE permits (
	name VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	attempt INTEGER NOT NULL, 
	PRIMARY KEY (name, id)
);
CREATE TABLE questions (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	root_id VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	token VARCHAR, 
	stamp JSON NOT NULL, 
	question JSON NOT NULL, 
	answer JSON, 
	created_at DOUBLE NOT NULL, 
	expires_at DOUBLE, 
	PRIMARY KEY (id), 
	CONSTRAINT questions_status CHECK (status IN ('pending', 'approved', 'denied', 'expired')), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "questions" VALUES('42b13442-9a24-4e82-9bb1-0db6d538fe0b','f188dba8-f63f-4a69-a4bf-1de53efbc8e4','acme','f188dba8-f63f-4a69-a4bf-1de53efbc8e4','f188dba8-f63f-4a69-a4bf-1de53efbc8e4','approved',NULL,'{"key":"tool:0/confirmation","identity":"measure 00ef50515260","reads":1}','{"kind":"approval","reason":"confirmation","tool":"measure","args":{"text":""},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":["manager"],"answer_schema":null}','{"approve":true,"feedback":null,"args":{"text":"[REDACTED]"},"expired":false,"decided_by":"manager"}',1.7988623089921386242e+09,NULL);
CREATE TABLE queued_model_calls (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	step VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	pool VARCHAR NOT NULL, 
	batch_id VARCHAR, 
	size INTEGER NOT NULL, 
	send_by DOUBLE NOT NULL, 
	poll_s DOUBLE NOT NULL, 
	prices JSON, 
	reserved JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	returned_at DOUBLE, 
	content BLOB NOT NULL, reserved_usd DOUBLE, 
	PRIMARY KEY (id)
);
CREATE TABLE schedules (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	cron VARCHAR NOT NULL, 
	timezone VARCHAR NOT NULL, 
	overlap VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	scopes JSON NOT NULL, 
	secrets BLOB, 
	paused BOOLEAN NOT NULL, 
	next_at DOUBLE, 
	last_task_id VARCHAR, 
	created_at DOUBLE NOT NULL, actor VARCHAR, 
	PRIMARY KEY (id), 
	CONSTRAINT schedules_overlap CHECK (overlap IN ('skip', 'queue', 'allow', 'replace')), 
	CONSTRAINT schedules_paused CHECK (NOT paused OR next_at IS NULL)
);
CREATE TABLE signal_offers (
	signal_id VARCHAR NOT NULL, 
	due_at DOUBLE NOT NULL, 
	PRIMARY KEY (signal_id), 
	FOREIGN KEY(signal_id) REFERENCES signals (id) ON DELETE CASCADE
);
CREATE TABLE signal_waits (
	task_id VARCHAR NOT NULL, 
	step VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id, step), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE signals (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	payload VARCHAR NOT NULL, 
	taken_by VARCHAR, 
	created_at DOUBLE NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE spend_caps (
	tenant_id VARCHAR NOT NULL, 
	caps JSON, 
	changed_at DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id)
);
INSERT INTO "spend_caps" VALUES('acme','{"daily_usd":null,"monthly_usd":0.1}',1.79886231033828830712e+09);
CREATE TABLE spend_days (
	tenant_id VARCHAR NOT NULL, 
	day INTEGER NOT NULL, 
	cost_usd DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, day)
);
CREATE TABLE spend_shares (
	tenant_id VARCHAR NOT NULL, 
	worker_id VARCHAR NOT NULL, 
	usd DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, worker_id)
);
INSERT INTO "spend_shares" VALUES('acme','de243e01-869d-4c82-a211-5e546a1d1d27',0.5);
CREATE TABLE spend_waits (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	usd DOUBLE NOT NULL, 
	rank DOUBLE NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "spend_waits" VALUES('83b25d70-2998-4bbd-bb7b-d2a78286469b','acme','83b25d70-2998-4bbd-bb7b-d2a78286469b',2.1075,1.79886231031036400796e+09);
CREATE TABLE summaries (
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	summary JSON NOT NULL, 
	through DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, session_id, user_id)
);
CREATE TABLE task_files (
	task_id VARCHAR NOT NULL, 
	artifact_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	PRIMARY KEY (task_id, artifact_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE, 
	FOREIGN KEY(artifact_id) REFERENCES artifacts (id) ON DELETE CASCADE
);
CREATE TABLE task_labels (
	task_id VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id, label), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "task_labels" VALUES('1c163902-01ec-49e6-aca2-5a5a52f1b32a','plan:pro','acme',1.79886230891254401205e+09);
INSERT INTO "task_labels" VALUES('f188dba8-f63f-4a69-a4bf-1de53efbc8e4','held:yes','acme',1.79886230897625398628e+09);
CREATE TABLE taskloom_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT taskloom_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "taskloom_version" VALUES('0006');
CREATE TABLE tasks (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	user_id VARCHAR, 
	parent_id VARCHAR, 
	root_id VARCHAR NOT NULL, 
	agent VARCHAR NOT NULL, 
	tool VARCHAR, 
	queue VARCHAR NOT NULL, 
	lane VARCHAR NOT NULL, 
	title TEXT NOT NULL, 
	is_turn BOOLEAN NOT NULL, 
	state VARCHAR NOT NULL, 
	unsettled BOOLEAN NOT NULL, 
	control VARCHAR, 
	precedence INTEGER NOT NULL, 
	rank DOUBLE NOT NULL, 
	admissions INTEGER NOT NULL, 
	attempt INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	retries INTEGER NOT NULL, 
	worker_id VARCHAR, 
	claim VARCHAR, 
	last_seq INTEGER NOT NULL, 
	unread INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	descendants INTEGER NOT NULL, 
	artifacts INTEGER NOT NULL, 
	holds INTEGER NOT NULL, 
	held_s DOUBLE NOT NULL, 
	finish_reason VARCHAR, 
	spec JSON NOT NULL, 
	budget JSON NOT NULL, 
	usage JSON NOT NULL, 
	tree_usage JSON NOT NULL, 
	waits JSON, 
	input JSON NOT NULL, 
	llm_context JSON NOT NULL, 
	progress JSON, 
	pause JSON, 
	result JSON, 
	error JSON, 
	secrets BLOB, 
	created_at DOUBLE NOT NULL, 
	ready_at DOUBLE, 
	admitted_at DOUBLE, 
	started_at DOUBLE, 
	held_at DOUBLE, 
	wake_at DOUBLE, 
	deadline_at DOUBLE, 
	ended_at DOUBLE, reserved JSON, call_key VARCHAR, calls JSON, min_claim VARCHAR CONSTRAINT tasks_claims CHECK (min_claim IS NULL OR state <> 'running' OR claim >= min_claim), 
	PRIMARY KEY (id), 
	CONSTRAINT tasks_worker CHECK ((state = 'running') = (worker_id IS NOT NULL)), 
	CONSTRAINT tasks_ended_have_a_reason CHECK ((state IN ('complete', 'failed', 'cancelled')) = (finish_reason IS NOT NULL)), 
	CONSTRAINT tasks_state CHECK (state IN ('scheduled', 'blocked', 'ready', 'admitted', 'running', 'waiting', 'paused', 'complete', 'failed', 'cancelled')), 
	CONSTRAINT tasks_secrets CHECK (unsettled OR secrets IS NULL)
);
INSERT INTO "tasks" VALUES('1c163902-01ec-49e6-aca2-5a5a52f1b32a','acme','1c163902-01ec-49e6-aca2-5a5a52f1b32a','u',NULL,'1c163902-01ec-49e6-aca2-5a5a52f1b32a','lead',NULL,'default','default acme lead ','billed',1,'complete',0,NULL,0,1.79886230891254401205e+09,1,1,0,0,NULL,'~0006 de243e01-869d-4c82-a211-5e546a1d1d27:0',4,0,0,0,0,0,0.0,'answer_complete','{"scopes":["*"],"submitters":["key:7d9881d1e681"],"labels":{"plan":"pro"},"planner":"reactive","request_digest":"01fdf55355d6e6494534e95482232ab6"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":86,"output_tokens":2,"cost_usd":0.088,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":86,"output_tokens":2,"cost_usd":0.088,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"billed"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[]}',NULL,NULL,1.79886230891254401205e+09,1.79886230891254401205e+09,1.79886230892132663729e+09,1.79886230892597675321e+09,NULL,NULL,NULL,1.7988623089415006638e+09,NULL,NULL,NULL,'~0005');
INSERT INTO "tasks" VALUES('0ba1b863-c6a3-4889-bd8a-cdf4dd358f30','acme','0ba1b863-c6a3-4889-bd8a-cdf4dd358f30','gone',NULL,'0ba1b863-c6a3-4889-bd8a-cdf4dd358f30','lead',NULL,'default','default acme lead ','to erase',1,'complete',0,NULL,0,1.79886230895376801487e+09,1,1,0,0,NULL,'~0006 de243e01-869d-4c82-a211-5e546a1d1d27:1',4,0,0,0,0,0,0.0,'answer_complete','{"scopes":["*"],"submitters":["key:7d9881d1e681"],"planner":"reactive","request_digest":"0cbbef436f3973b598044b52f1b68620"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":87,"output_tokens":2,"cost_usd":0.089,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":87,"output_tokens":2,"cost_usd":0.089,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"to erase"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[]}',NULL,NULL,1.79886230895376801487e+09,1.79886230895376801487e+09,1.79886230896490573885e+09,1.79886230896568250652e+09,NULL,NULL,NULL,1.79886230897140049931e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('f188dba8-f63f-4a69-a4bf-1de53efbc8e4','acme','f188dba8-f63f-4a69-a4bf-1de53efbc8e4',NULL,NULL,'f188dba8-f63f-4a69-a4bf-1de53efbc8e4','lead',NULL,'default','default acme lead ','typed',1,'paused',1,'pause',0,1.79886230897625398628e+09,1,1,0,0,NULL,'~0006 de243e01-869d-4c82-a211-5e546a1d1d27:2',7,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"submitters":["key:7d9881d1e681"],"labels":{"held":"yes"},"planner":"reactive","request_digest":"62a373ea2c84cc852a13ee44667b53e5"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":86,"output_tokens":9,"cost_usd":0.095,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":86,"output_tokens":9,"cost_usd":0.095,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"typed"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"42b13442-9a24-4e82-9bb1-0db6d538fe0b","reason":"confirmation","tool":"measure","args":{"text":""}},"resume_token":null,"answer_schema":null}',NULL,NULL,NULL,1.79886230897625398628e+09,1.79886230897625398628e+09,1.79886230898104262357e+09,1.79886230898163485521e+09,1.79886230899498414988e+09,NULL,NULL,NULL,NULL,NULL,NULL,'~0005');
INSERT INTO "tasks" VALUES('83b25d70-2998-4bbd-bb7b-d2a78286469b','acme','83b25d70-2998-4bbd-bb7b-d2a78286469b',NULL,NULL,'83b25d70-2998-4bbd-bb7b-d2a78286469b','lead',NULL,'default','default acme lead ','capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped',1,'waiting',1,NULL,0,1.79886231031036400796e+09,1,1,0,0,NULL,'~0006 de243e01-869d-4c82-a211-5e546a1d1d27:3',3,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"submitters":["key:7d9881d1e681"],"planner":"reactive","request_digest":"febcd3253c2ac3fd1e4f7bd8c249a982"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"cap":true}','{"query":"capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped capped "}','{}',NULL,NULL,NULL,NULL,NULL,1.79886231031036400796e+09,1.79886231031036400796e+09,1.7988623103195734024e+09,1.79886231032042908663e+09,NULL,1.79894871033188152309e+09,NULL,NULL,NULL,NULL,NULL,'~0005');
CREATE TABLE typed_secrets (
	task_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	step VARCHAR NOT NULL, 
	secrets BLOB NOT NULL, 
	PRIMARY KEY (task_id, "key"), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "typed_secrets" VALUES('f188dba8-f63f-4a69-a4bf-1de53efbc8e4','tool:0/confirmation','tool:0',X'67414141414142724F48586C573659525F35345A35417873764C756D3850434D742D6E554434492D7741796F637551314A63395745304D72634F752D6B526B695243767535543246314A5245716E4C70385A62327141726655472D5359654875614C51772D465052546F4E424A6E502D4870534A4E446F6D456352635579696E77544B36355F505F662D74382D776C5A6D647353355459345350325A7457564B376A6F437272694E674F456D78624A4D556459504731303D');
CREATE TABLE usage_days (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	agent VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	labels VARCHAR NOT NULL, 
	day INTEGER NOT NULL, 
	turns DOUBLE NOT NULL, 
	model_calls DOUBLE NOT NULL, 
	tool_calls DOUBLE NOT NULL, 
	input_tokens DOUBLE NOT NULL, 
	output_tokens DOUBLE NOT NULL, 
	cost_usd DOUBLE NOT NULL, 
	cache_hits DOUBLE NOT NULL, 
	cache_read_tokens DOUBLE NOT NULL, 
	cache_write_tokens DOUBLE NOT NULL, 
	unpriced_calls DOUBLE NOT NULL, 
	cache_saved_usd DOUBLE NOT NULL, 
	tier_saved_usd DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, day, id)
);
CREATE TABLE usage_entries (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	agent VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	labels VARCHAR NOT NULL, 
	day INTEGER NOT NULL, 
	turns DOUBLE NOT NULL, 
	model_calls DOUBLE NOT NULL, 
	tool_calls DOUBLE NOT NULL, 
	input_tokens DOUBLE NOT NULL, 
	output_tokens DOUBLE NOT NULL, 
	cost_usd DOUBLE NOT NULL, 
	cache_hits DOUBLE NOT NULL, 
	cache_read_tokens DOUBLE NOT NULL, 
	cache_write_tokens DOUBLE NOT NULL, 
	unpriced_calls DOUBLE NOT NULL, 
	cache_saved_usd DOUBLE NOT NULL, 
	tier_saved_usd DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, id)
);
INSERT INTO "usage_entries" VALUES('b5fe8ccc-028b-4c22-b073-c0942f6e8a84','acme','u','lead','any','{"plan":"pro"}',20820,1.0,1.0,0.0,86.0,2.0,0.088,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('a9be7834-131d-44a6-a6ba-d8d61c8893ce','acme','gone','lead','any','{}',20820,1.0,1.0,0.0,87.0,2.0,0.089,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('5370b1d9-2b66-4ffd-b412-73bcc14e9622','acme','','lead','any','{"held":"yes"}',20820,1.0,1.0,0.0,86.0,9.0,0.095,0.0,0.0,0.0,0.0,0.0,0.0);
CREATE TABLE webhooks (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	url VARCHAR NOT NULL, 
	receiver VARCHAR NOT NULL, 
	body TEXT NOT NULL, 
	callbacks BLOB, 
	status VARCHAR NOT NULL, 
	claim VARCHAR, 
	tries INTEGER NOT NULL, 
	last_error VARCHAR, 
	next_at DOUBLE, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT webhooks_status CHECK (status IN ('pending', 'delivered', 'failed')), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE workers (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	queues JSON NOT NULL, 
	slots INTEGER NOT NULL, 
	started_at DOUBLE NOT NULL, 
	alive_until DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "workers" VALUES('de243e01-869d-4c82-a211-5e546a1d1d27','loom','["default"]',200,1.79886230862951135636e+09,1.79886232362951254846e+09);
CREATE INDEX cache_expiring ON cache (expires_at);
CREATE UNIQUE INDEX journal_steps_happen_once ON journal (task_id, "key") WHERE key IS NOT NULL;
CREATE UNIQUE INDEX schedules_by_name ON schedules (tenant_id, name);
CREATE INDEX schedules_due ON schedules (next_at) WHERE next_at IS NOT NULL;
CREATE INDEX tasks_backlog ON tasks (lane, precedence, rank, created_at) WHERE state = 'ready';
CREATE INDEX tasks_by_agent ON tasks (agent, tenant_id, created_at, id);
CREATE INDEX tasks_by_parent ON tasks (parent_id, tenant_id, created_at, id) WHERE parent_id IS NOT NULL;
CREATE INDEX tasks_by_root ON tasks (root_id, tenant_id, created_at, id) WHERE parent_id IS NOT NULL;
CREATE INDEX tasks_by_session ON tasks (session_id, tenant_id, created_at, id);
CREATE INDEX tasks_by_state ON tasks (state, tenant_id, created_at, id) WHERE state <> 'complete';
CREATE INDEX tasks_deadlines ON tasks (deadline_at) WHERE deadline_at IS NOT NULL;
CREATE INDEX tasks_ended_roots ON tasks (ended_at) WHERE ended_at IS NOT NULL AND parent_id IS NULL;
CREATE INDEX tasks_newest ON tasks (tenant_id, created_at, id);
CREATE UNIQUE INDEX tasks_one_turn_at_a_time ON tasks (tenant_id, session_id) WHERE is_turn AND state IN ('ready', 'admitted', 'running', 'waiting', 'paused');
CREATE INDEX tasks_to_wake ON tasks (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX tasks_turns ON tasks (session_id, tenant_id, started_at) WHERE is_turn;
CREATE INDEX tasks_unsettled ON tasks (session_id, tenant_id) WHERE unsettled;
CREATE INDEX notices_by_session ON notices (session_id, tenant_id);
CREATE UNIQUE INDEX ix_patches_task_id ON patches (task_id);
CREATE INDEX patches_by_session ON patches (session_id, tenant_id, created_at, id);
CREATE INDEX patches_held ON patches (tenant_id, created_at) WHERE status = 'pending';
CREATE INDEX patches_newest ON patches (tenant_id, created_at, id);
CREATE UNIQUE INDEX patches_one_per_key ON patches (session_id, tenant_id, owner_id, merge_key) WHERE status = 'applied' AND merge_strategy = 'replace';
CREATE INDEX ix_questions_task_id ON questions (task_id);
CREATE INDEX questions_by_root ON questions (root_id);
CREATE INDEX questions_by_status ON questions (tenant_id, status, created_at);
CREATE UNIQUE INDEX questions_by_token ON questions (token) WHERE token IS NOT NULL;
CREATE INDEX questions_expiring ON questions (expires_at) WHERE status = 'pending';
CREATE INDEX questions_newest ON questions (tenant_id, created_at, id);
CREATE INDEX ix_webhooks_task_id ON webhooks (task_id);
CREATE INDEX webhooks_due ON webhooks (receiver, next_at) WHERE next_at IS NOT NULL;
CREATE INDEX webhooks_newest ON webhooks (tenant_id, created_at, id);
CREATE INDEX webhooks_pending ON webhooks (session_id, tenant_id) WHERE status = 'pending';
CREATE INDEX kept_secrets_expiring ON kept_secrets (expires_at);
CREATE INDEX queued_model_calls_of_task ON queued_model_calls (task_id);
CREATE INDEX queued_model_calls_of_batch ON queued_model_calls (batch_id);
CREATE INDEX queued_model_calls_by_state ON queued_model_calls (state, pool, send_by);
CREATE INDEX model_batches_due ON model_batches (next_at);
CREATE INDEX permit_queue_waiting ON permit_queue (name, created_at) WHERE granted_at IS NULL;
CREATE INDEX permit_queue_granted ON permit_queue (name) WHERE granted_at IS NOT NULL;
CREATE INDEX tasks_under_way ON tasks (session_id, tenant_id) WHERE unsettled AND state <> 'blocked';
CREATE INDEX tasks_blocked ON tasks (session_id, tenant_id, parent_id, precedence, created_at) WHERE state = 'blocked';
CREATE INDEX tasks_blocked_turns ON tasks (session_id, tenant_id, created_at) WHERE state = 'blocked' AND is_turn;
CREATE INDEX tasks_answered_turns ON tasks (session_id, tenant_id, ended_at) WHERE state = 'complete' AND is_turn;
CREATE INDEX inbox_unread ON inbox (task_id) WHERE NOT delivered;
CREATE INDEX artifacts_by_session ON artifacts (session_id, tenant_id, created_at);
CREATE INDEX ix_artifacts_task_id ON artifacts (task_id);
CREATE INDEX artifacts_uploaded ON artifacts (created_at) WHERE task_id IS NULL;
CREATE INDEX task_files_by_artifact ON task_files (artifact_id, session_id);
CREATE INDEX task_files_by_session ON task_files (session_id, tenant_id);
CREATE INDEX signals_unclaimed ON signals (tenant_id, name, task_id, created_at) WHERE taken_by IS NULL;
CREATE INDEX signals_newest ON signals (tenant_id, created_at, id);
CREATE INDEX signals_expiring ON signals (expires_at);
CREATE INDEX signal_offers_due ON signal_offers (due_at);
CREATE INDEX signal_waits_in_line ON signal_waits (tenant_id, name, created_at);
CREATE INDEX queued_model_calls_reserved ON queued_model_calls (tenant_id) WHERE state <> 'returned';
CREATE INDEX tasks_by_user ON tasks (user_id, tenant_id, created_at, id) WHERE user_id IS NOT NULL;
CREATE INDEX task_labels_newest ON task_labels (label, tenant_id, created_at, task_id);
CREATE INDEX audit_newest ON audit (tenant_id, created_at, id);
CREATE INDEX audit_by_actor ON audit (actor, tenant_id, created_at, id);
CREATE INDEX audit_by_action ON audit (action, tenant_id, created_at, id);
CREATE INDEX audit_by_task ON audit (task_id);
CREATE INDEX usage_days_by_user ON usage_days (tenant_id, user_id, day);
CREATE INDEX spend_caps_changed ON spend_caps (changed_at);
CREATE INDEX spend_waits_smallest ON spend_waits (tenant_id, usd);
CREATE INDEX spend_waits_in_line ON spend_waits (tenant_id, rank);
CREATE INDEX bulk_actions_due ON bulk_actions (next_at) WHERE next_at IS NOT NULL;
CREATE INDEX bulk_actions_newest ON bulk_actions (tenant_id, created_at, id);
CREATE INDEX erasures_due ON erasures (next_at) WHERE next_at IS NOT NULL;
COMMIT;
