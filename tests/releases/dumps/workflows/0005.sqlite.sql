BEGIN TRANSACTION;
CREATE TABLE api_keys (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	name VARCHAR, 
	scopes JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	revoked_at DOUBLE, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
);
INSERT INTO "api_keys" VALUES('022d166ada7b','acme','fa46e5aef4817ec7b2eb5c723ebd73536a85d9036815eb71e8a4510ec3cd1c38',NULL,'["*"]',1.79879717023388028141e+09,NULL);
CREATE TABLE artifact_parts (
	location VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (location, number)
);
INSERT INTO "artifact_parts" VALUES('e9159276-c8fd-4b61-9f9f-61898d78aea3',0,X'46494C45');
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
INSERT INTO "artifacts" VALUES('8394df72-e488-4211-9bb5-a13a87d421fe',NULL,'acme',NULL,NULL,'file.txt','text/plain',4,NULL,1.79879717050000929833e+09,'e9159276-c8fd-4b61-9f9f-61898d78aea3');
CREATE TABLE cache (
	tenant_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	value JSON NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, "key")
);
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
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879717050896668429e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":22.8}',1.79879717053173398969e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',3,'acme','step.placed','step:0/place','""',0,'{"branch":"0","name":"price","number":0,"inputs":"da486953b8c4d885","objects":["f641a1fa21089f9c","a330395c"],"timed":false,"reads":[]}',1.79879717055748176578e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',4,'acme','step.placed','step:1/place','""',0,'{"branch":"1","name":"price","number":0,"inputs":"b935add842efb8a4","objects":["753e81d3b0da653d","a330395c"],"timed":false,"reads":[]}',1.79879717055748176578e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',5,'acme','step.finished','step:0','""',0,'{"name":"price","result":{"cents":1},"latency_ms":8.0}',1.7987971705857942104e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',6,'acme','step.finished','step:1','""',0,'{"name":"price","result":{"cents":2},"latency_ms":8.4}',1.7987971705857942104e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',7,'acme','step.placed','map:0/place','""',0,'{"branch":"2","name":"parts","number":0,"inputs":"58e12dc9fbdc99da","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79879717061138534543e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',8,'acme','step.placed','child:0/place','""',0,'{"branch":"3","name":"child","number":0,"inputs":"ddc1d6ae5bc4fc0d","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79879717061138534543e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',9,'acme','step.placed','question:0/place','""',0,'{"branch":"4","name":"large","number":0,"inputs":"e47cdb4a7f24a01a","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79879717061138534543e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',10,'acme','step.placed','sleep:0/place','""',0,'{"branch":"5","name":"rest","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79879717061138534543e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',11,'acme','step.placed','signal:0/place','""',0,'{"branch":"6","name":"paid","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79879717061138534543e+09);
INSERT INTO "journal" VALUES('1520915b-7809-41a5-8372-b3632898918c',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879717062333917615e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',12,'acme','child.started','child:0','""',0,'{"name":"child","child_id":"1520915b-7809-41a5-8372-b3632898918c","agent":"part"}',1.79879717062333917615e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',13,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":null,"approval_id":"24ac0b7b-0297-4e37-abf8-caa6cdef6227"}',1.7987971706233401299e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',14,'acme','wait.timed','sleep:0/timeout','""',0,'{"until":1798883570.6233401,"since":1798797170.6233401}',1.7987971706233401299e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',15,'acme','map.started','map:0/started','""',0,'{"name":"parts","agent":"part","total":4,"concurrency":2,"items":"a231c89df113959b"}',1.79879717064974331856e+09);
INSERT INTO "journal" VALUES('cfc31221-7755-48d0-8788-18e6c931242e',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879717064974427222e+09);
INSERT INTO "journal" VALUES('fcf6c958-7556-4bab-b515-51f643e67c9d',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879717064974522589e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',16,'acme','step.placed','result:0/place','""',0,'{"branch":"3","name":"1520915b-7809-41a5-8372-b3632898918c","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79879717066410183901e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',17,'acme','map.listed','map:0/listed','""',0,'{"digests":"8680020f3f13 864c357393b3 5757618e0cb7 aa13077642e7"}',1.79879717067211890215e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',18,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79879717068369483949e+09);
INSERT INTO "journal" VALUES('1520915b-7809-41a5-8372-b3632898918c',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":89.2}',1.79879717071257376665e+09);
INSERT INTO "journal" VALUES('1520915b-7809-41a5-8372-b3632898918c',3,'acme','step.placed','signal:0/place','""',0,'{"branch":"","name":"part 5","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}',1.79879717071784687044e+09);
INSERT INTO "journal" VALUES('cfc31221-7755-48d0-8788-18e6c931242e',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":82.2}',1.79879717073190808292e+09);
INSERT INTO "journal" VALUES('fcf6c958-7556-4bab-b515-51f643e67c9d',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":82.2}',1.79879717073190808292e+09);
INSERT INTO "journal" VALUES('1520915b-7809-41a5-8372-b3632898918c',4,'acme','task.waiting',NULL,'""',0,'{"reason":"signal","name":"part 5"}',1.79879717074527335166e+09);
INSERT INTO "journal" VALUES('cfc31221-7755-48d0-8788-18e6c931242e',3,'acme','step.placed','signal:0/place','""',0,'{"branch":"","name":"part 1","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}',1.79879717076031732554e+09);
INSERT INTO "journal" VALUES('fcf6c958-7556-4bab-b515-51f643e67c9d',3,'acme','step.placed','signal:0/place','""',0,'{"branch":"","name":"part 2","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}',1.79879717076031732554e+09);
INSERT INTO "journal" VALUES('cfc31221-7755-48d0-8788-18e6c931242e',4,'acme','signal.taken','signal:0','""',0,'{"name":"part 1","signal_id":"090ca48e-d1d2-46a7-99b1-d2948168afc4","payload":10}',1.79879717076750087739e+09);
INSERT INTO "journal" VALUES('cfc31221-7755-48d0-8788-18e6c931242e',5,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":139.5,"stats":{}}',1.79879717078927206996e+09);
INSERT INTO "journal" VALUES('5d0b2caa-7f78-4b2a-b593-7355c907cf14',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879717078927302362e+09);
INSERT INTO "journal" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2',19,'acme','map.progressed',NULL,'""',0,'{"name":"parts","total":4,"complete":1,"failed":0}',1.79879717078927302362e+09);
INSERT INTO "journal" VALUES('fcf6c958-7556-4bab-b515-51f643e67c9d',4,'acme','task.waiting',NULL,'""',0,'{"reason":"signal","name":"part 2"}',1.7987971708044126034e+09);
INSERT INTO "journal" VALUES('5d0b2caa-7f78-4b2a-b593-7355c907cf14',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":28.8}',1.79879717081803488726e+09);
INSERT INTO "journal" VALUES('5d0b2caa-7f78-4b2a-b593-7355c907cf14',3,'acme','step.placed','signal:0/place','""',0,'{"branch":"","name":"part 3","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}',1.79879717082517528534e+09);
INSERT INTO "journal" VALUES('5d0b2caa-7f78-4b2a-b593-7355c907cf14',4,'acme','task.waiting',NULL,'""',0,'{"reason":"signal","name":"part 3"}',1798797170.83653);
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
INSERT INTO "map_items" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2','map:0',3,'acme','5d891011-b20a-4eb2-8fbc-f52290d12309','{"input":4}');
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
INSERT INTO "questions" VALUES('24ac0b7b-0297-4e37-abf8-caa6cdef6227','6af25db6-ee85-45c2-85f5-d6179e4d2fe2','acme','6af25db6-ee85-45c2-85f5-d6179e4d2fe2','6af25db6-ee85-45c2-85f5-d6179e4d2fe2','pending',NULL,'{"key":"question:0/checks.7ccede10719d/confirmation","identity":"","reads":0}','{"kind":"approval","reason":"confirmation","tool":null,"args":null,"detail":"Pay?","payload":null,"expires_in_s":null,"scopes":[]}',NULL,1.7987971706233401299e+09,NULL);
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
	content BLOB NOT NULL, 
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
	created_at DOUBLE NOT NULL, 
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
INSERT INTO "signal_waits" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2','signal:0','acme','6af25db6-ee85-45c2-85f5-d6179e4d2fe2','paid',1.79879717062334108356e+09);
INSERT INTO "signal_waits" VALUES('1520915b-7809-41a5-8372-b3632898918c','signal:0','acme','6af25db6-ee85-45c2-85f5-d6179e4d2fe2','part 5',1.79879717072653722755e+09);
INSERT INTO "signal_waits" VALUES('fcf6c958-7556-4bab-b515-51f643e67c9d','signal:0','acme','6af25db6-ee85-45c2-85f5-d6179e4d2fe2','part 2',1.79879717076750183105e+09);
INSERT INTO "signal_waits" VALUES('5d0b2caa-7f78-4b2a-b593-7355c907cf14','signal:0','acme','6af25db6-ee85-45c2-85f5-d6179e4d2fe2','part 3',1.79879717083046889304e+09);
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
INSERT INTO "signals" VALUES('090ca48e-d1d2-46a7-99b1-d2948168afc4','acme','part 1','','f07db26c107ff35b5006453f809a1689','10','cfc31221-7755-48d0-8788-18e6c931242e',1.79879717052588105198e+09,1.80138917052588272086e+09);
INSERT INTO "signals" VALUES('b1fa9a8f-5499-4e34-a061-2c0b090c2d91','acme','early','','deaf63199ad60fbb0d3255fd4bbe7c80','10',NULL,1.79879717055384826659e+09,1.80138917055385017387e+09);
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
INSERT INTO "task_files" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2','8394df72-e488-4211-9bb5-a13a87d421fe','acme','6af25db6-ee85-45c2-85f5-d6179e4d2fe2');
CREATE TABLE taskloom_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT taskloom_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "taskloom_version" VALUES('0005');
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
INSERT INTO "tasks" VALUES('6af25db6-ee85-45c2-85f5-d6179e4d2fe2','acme','6af25db6-ee85-45c2-85f5-d6179e4d2fe2',NULL,NULL,'6af25db6-ee85-45c2-85f5-d6179e4d2fe2','order',NULL,'default','default acme order ','order',1,'paused',1,NULL,0,1.79879717050896668429e+09,1,1,0,0,NULL,'~0005 d369ad21-8053-46bc-91e0-130c77a113fb:0',19,0,0,4,0,1,0.0,NULL,'{"scopes":["*"],"request_digest":"d2f33dd0992bd33162cd4721e2c06388","is_workflow":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"call_keys":["child:0","map:0"],"named":[{"reason":"signal","name":"paid","since":1798797170.623341},{"reason":"child","name":"child","since":1798797170.6233392},{"reason":"sleep","name":"rest","since":1798797170.6233401,"until":1798883570.6233401},{"reason":"map","name":"parts","since":1798797170.6497433}]}','{"files":[{"id":"8394df72-e488-4211-9bb5-a13a87d421fe","name":"file.txt","type":"text/plain","size":4}]}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"24ac0b7b-0297-4e37-abf8-caa6cdef6227","reason":"confirmation","tool":null,"args":null},"resume_token":null}',NULL,NULL,NULL,1.79879717050896668429e+09,1.79879717050896668429e+09,1.79879717051880931859e+09,1.79879717053173398969e+09,1.79879717068369483949e+09,1.79888357062334012983e+09,NULL,NULL,NULL,NULL,'{"started":4,"open":3,"planned":5,"maps":{"map:0":{"name":"parts","total":4,"concurrency":2,"since":1798797170.6497433,"template":{"agent":"part","queue":"default","budget":"{\"max_iters\":8,\"hop_budget\":null,\"token_budget\":null,\"cost_usd\":null,\"deadline_s\":null}","spec":"{\"ancestors\":[\"6af25db6-ee85-45c2-85f5-d6179e4d2fe2\"],\"payers\":[\"6af25db6-ee85-45c2-85f5-d6179e4d2fe2\"],\"cancelled_with\":[\"6af25db6-ee85-45c2-85f5-d6179e4d2fe2\"],\"scopes\":[\"*\"],\"is_workflow\":true}"},"next":3,"open":2,"complete":1,"reported":25}},"has_waits":true}','~0005');
INSERT INTO "tasks" VALUES('1520915b-7809-41a5-8372-b3632898918c','acme','6af25db6-ee85-45c2-85f5-d6179e4d2fe2',NULL,'6af25db6-ee85-45c2-85f5-d6179e4d2fe2','6af25db6-ee85-45c2-85f5-d6179e4d2fe2','part',NULL,'default','default acme part ','5',0,'waiting',1,NULL,0,1.79879717050896668429e+09,1,1,0,0,NULL,'~0005 d369ad21-8053-46bc-91e0-130c77a113fb:1',4,0,0,0,0,0,0.0,NULL,'{"ancestors":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"payers":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"cancelled_with":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"scopes":["*"],"is_workflow":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"named":[{"reason":"signal","name":"part 5","since":1798797170.7265372}]}','{"input":5}','{}',NULL,NULL,NULL,NULL,NULL,1.79879717062333917615e+09,1.79879717062333917615e+09,1.79879717071085357669e+09,1.79879717071257376665e+09,NULL,NULL,NULL,NULL,NULL,'child:0','{"has_waits":true}','~0005');
INSERT INTO "tasks" VALUES('cfc31221-7755-48d0-8788-18e6c931242e','acme','6af25db6-ee85-45c2-85f5-d6179e4d2fe2',NULL,'6af25db6-ee85-45c2-85f5-d6179e4d2fe2','6af25db6-ee85-45c2-85f5-d6179e4d2fe2','part',NULL,'default','default acme part ','1',0,'complete',0,NULL,0,1.79879717050896668429e+09,1,1,0,0,NULL,'~0005 d369ad21-8053-46bc-91e0-130c77a113fb:2',5,0,0,0,0,0,0.0,'answer_complete','{"ancestors":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"payers":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"cancelled_with":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"scopes":["*"],"is_workflow":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"input":1}','{}',NULL,NULL,'{"answer":"10","output":10,"artifacts":[]}',NULL,NULL,1.79879717064974427222e+09,1.79879717064974427222e+09,1.79879717072497177128e+09,1.79879717073190808292e+09,NULL,NULL,NULL,1.79879717078927206996e+09,NULL,'map:0','{"has_waits":true}','~0005');
INSERT INTO "tasks" VALUES('fcf6c958-7556-4bab-b515-51f643e67c9d','acme','6af25db6-ee85-45c2-85f5-d6179e4d2fe2',NULL,'6af25db6-ee85-45c2-85f5-d6179e4d2fe2','6af25db6-ee85-45c2-85f5-d6179e4d2fe2','part',NULL,'default','default acme part ','2',0,'waiting',1,NULL,0,1.79879717050896668429e+09,1,1,0,0,NULL,'~0005 d369ad21-8053-46bc-91e0-130c77a113fb:3',4,0,0,0,0,0,0.0,NULL,'{"ancestors":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"payers":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"cancelled_with":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"scopes":["*"],"is_workflow":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"named":[{"reason":"signal","name":"part 2","since":1798797170.7675018}]}','{"input":2}','{}',NULL,NULL,NULL,NULL,NULL,1.79879717064974522589e+09,1.79879717064974522589e+09,1.79879717072501921649e+09,1.79879717073190808292e+09,NULL,NULL,NULL,NULL,NULL,'map:0','{"has_waits":true}','~0005');
INSERT INTO "tasks" VALUES('5d0b2caa-7f78-4b2a-b593-7355c907cf14','acme','6af25db6-ee85-45c2-85f5-d6179e4d2fe2',NULL,'6af25db6-ee85-45c2-85f5-d6179e4d2fe2','6af25db6-ee85-45c2-85f5-d6179e4d2fe2','part',NULL,'default','default acme part ','3',0,'waiting',1,NULL,0,1.79879717050896668429e+09,1,1,0,0,NULL,'~0005 d369ad21-8053-46bc-91e0-130c77a113fb:4',4,0,0,0,0,0,0.0,NULL,'{"ancestors":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"payers":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"cancelled_with":["6af25db6-ee85-45c2-85f5-d6179e4d2fe2"],"scopes":["*"],"is_workflow":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"named":[{"reason":"signal","name":"part 3","since":1798797170.830469}]}','{"input":3}','{}',NULL,NULL,NULL,NULL,NULL,1.79879717078927302362e+09,1.79879717078927302362e+09,1.7987971708155660629e+09,1.79879717081803488726e+09,NULL,NULL,NULL,NULL,NULL,'map:0','{"has_waits":true}','~0005');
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
INSERT INTO "workers" VALUES('d369ad21-8053-46bc-91e0-130c77a113fb','loom','["default"]',200,1.79879717021766543389e+09,1.79879718521766757965e+09);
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
CREATE INDEX ix_artifacts_task_id ON artifacts (task_id);
CREATE INDEX artifacts_by_session ON artifacts (session_id, tenant_id, created_at);
CREATE INDEX artifacts_uploaded ON artifacts (created_at) WHERE task_id IS NULL;
CREATE INDEX task_files_by_artifact ON task_files (artifact_id, session_id);
CREATE INDEX task_files_by_session ON task_files (session_id, tenant_id);
CREATE INDEX signals_unclaimed ON signals (tenant_id, name, task_id, created_at) WHERE taken_by IS NULL;
CREATE INDEX signals_newest ON signals (tenant_id, created_at, id);
CREATE INDEX signals_expiring ON signals (expires_at);
CREATE INDEX signal_offers_due ON signal_offers (due_at);
CREATE INDEX signal_waits_in_line ON signal_waits (tenant_id, name, created_at);
COMMIT;
