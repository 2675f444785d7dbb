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
INSERT INTO "api_keys" VALUES('7492f5672069','acme','67a389b79c9e9b1a5a343c9c9f2dd777f89e988ab9ce2240b1f3e8f648be0807',NULL,'["*"]',1.79886229409507870675e+09,NULL,'["admin"]');
CREATE TABLE artifact_parts (
	location VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (location, number)
);
INSERT INTO "artifact_parts" VALUES('64fd5763-0644-4c25-b25a-2e0eb8df89a3',0,X'46494C45');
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
INSERT INTO "artifacts" VALUES('38412187-d8fb-4ee6-981b-9ca6cc5af69c',NULL,'acme',NULL,NULL,'file.txt','text/plain',4,NULL,1.79886229436309647566e+09,'64fd5763-0644-4c25-b25a-2e0eb8df89a3');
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
INSERT INTO "audit" VALUES('c2fc253c-9d21-4fef-8536-ecb9aa1c159a','acme','command line','key.create',NULL,NULL,NULL,'{"key_id":"7492f5672069","roles":["admin"],"scopes":["*"]}',1.79886229409535980221e+09);
INSERT INTO "audit" VALUES('0c7ab8ed-e25d-48e4-80f6-7383659d04a4','acme','key:7492f5672069','artifact.upload',NULL,NULL,NULL,'{"artifact_id":"38412187-d8fb-4ee6-981b-9ca6cc5af69c","size":4}',1.79886229436325669286e+09);
INSERT INTO "audit" VALUES('c5948601-f27b-403b-85ad-7ae4da272376','acme','key:7492f5672069','task.submit',NULL,'c08860d7-d207-4df1-8bb3-8bc961a03eef',NULL,'{"agent":"order"}',1.79886229436973476411e+09);
INSERT INTO "audit" VALUES('ef0231b5-ac34-4faa-9d12-d3659574f45e','acme','key:7492f5672069','signal.send',NULL,NULL,NULL,'{"signal_id":"df74e906-fd78-4654-a167-a120cea6bf2c"}',1.798862294380582571e+09);
INSERT INTO "audit" VALUES('9e3d81f6-c085-4e21-a429-d00c796cdde5','acme','key:7492f5672069','signal.send',NULL,NULL,NULL,'{"signal_id":"934daeb9-a9f2-4e87-83aa-6df75c51e0cd"}',1.79886229445877361297e+09);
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
CREATE TABLE bulk_batches (
	bulk_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	task_ids JSON NOT NULL, 
	PRIMARY KEY (bulk_id, number), 
	FOREIGN KEY(bulk_id) REFERENCES bulk_actions (id) ON DELETE CASCADE
);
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
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229436973381044e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":26.0}',1.79886229439573025706e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',3,'acme','step.placed','step:0/place','""',0,'{"branch":"0","name":"price","number":0,"inputs":"da486953b8c4d885","objects":["f641a1fa21089f9c","a330395c"],"timed":false,"reads":[]}',1.79886229441912841794e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',4,'acme','step.placed','step:1/place','""',0,'{"branch":"1","name":"price","number":0,"inputs":"b935add842efb8a4","objects":["753e81d3b0da653d","a330395c"],"timed":false,"reads":[]}',1.79886229441912841794e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',5,'acme','step.finished','step:1','""',0,'{"name":"price","result":{"cents":2},"latency_ms":0.9}',1.79886229443000531195e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',6,'acme','step.finished','step:0','""',0,'{"name":"price","result":{"cents":1},"latency_ms":4.5}',1.79886229444533419607e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',7,'acme','step.placed','map:0/place','""',0,'{"branch":"2","name":"parts","number":0,"inputs":"58e12dc9fbdc99da","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79886229447319149965e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',8,'acme','step.placed','child:0/place','""',0,'{"branch":"3","name":"child","number":0,"inputs":"ddc1d6ae5bc4fc0d","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79886229447319149965e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',9,'acme','step.placed','question:0/place','""',0,'{"branch":"4","name":"large","number":0,"inputs":"e47cdb4a7f24a01a","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79886229447319149965e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',10,'acme','step.placed','sleep:0/place','""',0,'{"branch":"5","name":"rest","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79886229447319149965e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',11,'acme','step.placed','signal:0/place','""',0,'{"branch":"6","name":"paid","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79886229447319149965e+09);
INSERT INTO "journal" VALUES('02938c07-3b58-492b-9037-6ebd3af39e30',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229448885583874e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',12,'acme','child.started','child:0','""',0,'{"name":"child","child_id":"02938c07-3b58-492b-9037-6ebd3af39e30","agent":"part"}',1.79886229448885583874e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',13,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":null,"approval_id":"a7b736cc-f344-47d4-a174-dfc3d3d625c8"}',1.79886229448885679241e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',14,'acme','wait.timed','sleep:0/timeout','""',0,'{"until":1798948694.4888568,"since":1798862294.4888568}',1.79886229448885679241e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',15,'acme','map.started','map:0/started','""',0,'{"name":"parts","agent":"part","total":4,"concurrency":2,"items":"a231c89df113959b"}',1.79886229451810717577e+09);
INSERT INTO "journal" VALUES('b6de86be-87d7-4e93-a2fc-f8e4a038b453',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229451810812952e+09);
INSERT INTO "journal" VALUES('8d56f58a-ceb5-481a-acef-5c8213688807',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229451810908319e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',16,'acme','step.placed','result:0/place','""',0,'{"branch":"3","name":"02938c07-3b58-492b-9037-6ebd3af39e30","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"branched_after":6,"reads":[]}',1.79886229453109192846e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',17,'acme','map.listed','map:0/listed','""',0,'{"digests":"8680020f3f13 864c357393b3 5757618e0cb7 aa13077642e7"}',1.7988622945420174599e+09);
INSERT INTO "journal" VALUES('02938c07-3b58-492b-9037-6ebd3af39e30',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":53.2}',1.7988622945420174599e+09);
INSERT INTO "journal" VALUES('02938c07-3b58-492b-9037-6ebd3af39e30',3,'acme','step.placed','signal:0/place','""',0,'{"branch":"","name":"part 5","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}',1.79886229455077838895e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',18,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79886229457360744474e+09);
INSERT INTO "journal" VALUES('02938c07-3b58-492b-9037-6ebd3af39e30',4,'acme','task.waiting',NULL,'""',0,'{"reason":"signal","name":"part 5"}',1.79886229457758402825e+09);
INSERT INTO "journal" VALUES('b6de86be-87d7-4e93-a2fc-f8e4a038b453',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":59.5}',1.79886229457758402825e+09);
INSERT INTO "journal" VALUES('8d56f58a-ceb5-481a-acef-5c8213688807',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":59.5}',1.79886229457758402825e+09);
INSERT INTO "journal" VALUES('b6de86be-87d7-4e93-a2fc-f8e4a038b453',3,'acme','step.placed','signal:0/place','""',0,'{"branch":"","name":"part 1","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}',1.79886229458538699152e+09);
INSERT INTO "journal" VALUES('8d56f58a-ceb5-481a-acef-5c8213688807',3,'acme','step.placed','signal:0/place','""',0,'{"branch":"","name":"part 2","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}',1.79886229458538699152e+09);
INSERT INTO "journal" VALUES('b6de86be-87d7-4e93-a2fc-f8e4a038b453',4,'acme','signal.taken','signal:0','""',0,'{"name":"part 1","signal_id":"df74e906-fd78-4654-a167-a120cea6bf2c","payload":10}',1.79886229458681964877e+09);
INSERT INTO "journal" VALUES('b6de86be-87d7-4e93-a2fc-f8e4a038b453',5,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":73.2,"stats":{}}',1.79886229459132170678e+09);
INSERT INTO "journal" VALUES('31bd3b7d-6b90-4753-8924-6c2d850f15b8',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229459132266045e+09);
INSERT INTO "journal" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef',19,'acme','map.progressed',NULL,'""',0,'{"name":"parts","total":4,"complete":1,"failed":0}',1.79886229459132266045e+09);
INSERT INTO "journal" VALUES('8d56f58a-ceb5-481a-acef-5c8213688807',4,'acme','task.waiting',NULL,'""',0,'{"reason":"signal","name":"part 2"}',1.79886229459779477118e+09);
INSERT INTO "journal" VALUES('31bd3b7d-6b90-4753-8924-6c2d850f15b8',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":26.1}',1.79886229461741805075e+09);
INSERT INTO "journal" VALUES('31bd3b7d-6b90-4753-8924-6c2d850f15b8',3,'acme','step.placed','signal:0/place','""',0,'{"branch":"","name":"part 3","number":0,"inputs":"dc937b59892604f5","objects":[],"timed":false,"reads":[]}',1.79886229462166690826e+09);
INSERT INTO "journal" VALUES('31bd3b7d-6b90-4753-8924-6c2d850f15b8',4,'acme','task.waiting',NULL,'""',0,'{"reason":"signal","name":"part 3"}',1.79886229462906408306e+09);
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
INSERT INTO "map_items" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef','map:0',3,'acme','b0ada8d8-aa83-4908-9f0b-e96687a35601','{"input":4}');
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
INSERT INTO "questions" VALUES('a7b736cc-f344-47d4-a174-dfc3d3d625c8','c08860d7-d207-4df1-8bb3-8bc961a03eef','acme','c08860d7-d207-4df1-8bb3-8bc961a03eef','c08860d7-d207-4df1-8bb3-8bc961a03eef','pending',NULL,'{"key":"question:0/checks.7ccede10719d/confirmation","identity":"","reads":0}','{"kind":"approval","reason":"confirmation","tool":null,"args":null,"detail":"Pay?","payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}',NULL,1.79886229448885679241e+09,NULL);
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
INSERT INTO "signal_waits" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef','signal:0','acme','c08860d7-d207-4df1-8bb3-8bc961a03eef','paid',1.79886229448885774607e+09);
INSERT INTO "signal_waits" VALUES('02938c07-3b58-492b-9037-6ebd3af39e30','signal:0','acme','c08860d7-d207-4df1-8bb3-8bc961a03eef','part 5',1.79886229455740094184e+09);
INSERT INTO "signal_waits" VALUES('8d56f58a-ceb5-481a-acef-5c8213688807','signal:0','acme','c08860d7-d207-4df1-8bb3-8bc961a03eef','part 2',1.79886229458682060243e+09);
INSERT INTO "signal_waits" VALUES('31bd3b7d-6b90-4753-8924-6c2d850f15b8','signal:0','acme','c08860d7-d207-4df1-8bb3-8bc961a03eef','part 3',1.79886229462532019614e+09);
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
INSERT INTO "signals" VALUES('df74e906-fd78-4654-a167-a120cea6bf2c','acme','part 1','','f07db26c107ff35b5006453f809a1689','10','b6de86be-87d7-4e93-a2fc-f8e4a038b453',1.79886229438024258615e+09,1.80145429438024401664e+09);
INSERT INTO "signals" VALUES('934daeb9-a9f2-4e87-83aa-6df75c51e0cd','acme','early','','deaf63199ad60fbb0d3255fd4bbe7c80','10',NULL,1.79886229445844340324e+09,1.80145429445844483373e+09);
CREATE TABLE spend_caps (
	tenant_id VARCHAR NOT NULL, 
	caps JSON, 
	changed_at DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id)
);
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
CREATE TABLE spend_waits (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	usd DOUBLE NOT NULL, 
	rank DOUBLE NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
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
INSERT INTO "task_files" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef','38412187-d8fb-4ee6-981b-9ca6cc5af69c','acme','c08860d7-d207-4df1-8bb3-8bc961a03eef');
CREATE TABLE task_labels (
	task_id VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id, label), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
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
INSERT INTO "tasks" VALUES('c08860d7-d207-4df1-8bb3-8bc961a03eef','acme','c08860d7-d207-4df1-8bb3-8bc961a03eef',NULL,NULL,'c08860d7-d207-4df1-8bb3-8bc961a03eef','order',NULL,'default','default acme order ','order',1,'paused',1,NULL,0,1.79886229436973381044e+09,1,1,0,0,NULL,'~0006 7f758a29-f0de-430a-92c9-d3801201c99e:0',19,0,0,4,0,1,0.0,NULL,'{"scopes":["*"],"submitters":["key:7492f5672069"],"request_digest":"e1177a826c0e7ac800d59e341cea9be2","is_workflow":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"call_keys":["child:0","map:0"],"named":[{"reason":"signal","name":"paid","since":1798862294.4888577},{"reason":"child","name":"child","since":1798862294.4888558},{"reason":"sleep","name":"rest","since":1798862294.4888568,"until":1798948694.4888568},{"reason":"map","name":"parts","since":1798862294.5181072}]}','{"files":[{"id":"38412187-d8fb-4ee6-981b-9ca6cc5af69c","name":"file.txt","type":"text/plain","size":4}]}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"a7b736cc-f344-47d4-a174-dfc3d3d625c8","reason":"confirmation","tool":null,"args":null},"resume_token":null,"answer_schema":null}',NULL,NULL,NULL,1.79886229436973381044e+09,1.79886229436973381044e+09,1.79886229438929843901e+09,1.79886229439573025706e+09,1.79886229457360744474e+09,1.79894869448885679243e+09,NULL,NULL,NULL,NULL,'{"started":4,"open":3,"planned":5,"maps":{"map:0":{"name":"parts","total":4,"concurrency":2,"since":1798862294.5181072,"template":{"agent":"part","queue":"default","budget":"{\"max_iters\":8,\"hop_budget\":null,\"token_budget\":null,\"cost_usd\":null,\"deadline_s\":null}","spec":"{\"ancestors\":[\"c08860d7-d207-4df1-8bb3-8bc961a03eef\"],\"payers\":[\"c08860d7-d207-4df1-8bb3-8bc961a03eef\"],\"cancelled_with\":[\"c08860d7-d207-4df1-8bb3-8bc961a03eef\"],\"scopes\":[\"*\"],\"submitters\":[\"key:7492f5672069\"],\"is_workflow\":true}"},"next":3,"open":2,"complete":1,"reported":25}},"has_waits":true}','~0005');
INSERT INTO "tasks" VALUES('02938c07-3b58-492b-9037-6ebd3af39e30','acme','c08860d7-d207-4df1-8bb3-8bc961a03eef',NULL,'c08860d7-d207-4df1-8bb3-8bc961a03eef','c08860d7-d207-4df1-8bb3-8bc961a03eef','part',NULL,'default','default acme part ','5',0,'waiting',1,NULL,0,1.79886229436973381044e+09,1,1,0,0,NULL,'~0006 7f758a29-f0de-430a-92c9-d3801201c99e:1',4,0,0,0,0,0,0.0,NULL,'{"ancestors":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"payers":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"cancelled_with":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"scopes":["*"],"submitters":["key:7492f5672069"],"is_workflow":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"named":[{"reason":"signal","name":"part 5","since":1798862294.557401}]}','{"input":5}','{}',NULL,NULL,NULL,NULL,NULL,1.79886229448885583874e+09,1.79886229448885583874e+09,1.79886229452722764014e+09,1.7988622945420174599e+09,NULL,NULL,NULL,NULL,NULL,'child:0','{"has_waits":true}','~0005');
INSERT INTO "tasks" VALUES('b6de86be-87d7-4e93-a2fc-f8e4a038b453','acme','c08860d7-d207-4df1-8bb3-8bc961a03eef',NULL,'c08860d7-d207-4df1-8bb3-8bc961a03eef','c08860d7-d207-4df1-8bb3-8bc961a03eef','part',NULL,'default','default acme part ','1',0,'complete',0,NULL,0,1.79886229436973381044e+09,1,1,0,0,NULL,'~0006 7f758a29-f0de-430a-92c9-d3801201c99e:2',5,0,0,0,0,0,0.0,'answer_complete','{"ancestors":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"payers":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"cancelled_with":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"scopes":["*"],"submitters":["key:7492f5672069"],"is_workflow":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"input":1}','{}',NULL,NULL,'{"answer":"10","output":10,"artifacts":[]}',NULL,NULL,1.79886229451810812952e+09,1.79886229451810812952e+09,1.79886229456645941734e+09,1.79886229457758402825e+09,NULL,NULL,NULL,1.79886229459132170678e+09,NULL,'map:0','{"has_waits":true}','~0005');
INSERT INTO "tasks" VALUES('8d56f58a-ceb5-481a-acef-5c8213688807','acme','c08860d7-d207-4df1-8bb3-8bc961a03eef',NULL,'c08860d7-d207-4df1-8bb3-8bc961a03eef','c08860d7-d207-4df1-8bb3-8bc961a03eef','part',NULL,'default','default acme part ','2',0,'waiting',1,NULL,0,1.79886229436973381044e+09,1,1,0,0,NULL,'~0006 7f758a29-f0de-430a-92c9-d3801201c99e:3',4,0,0,0,0,0,0.0,NULL,'{"ancestors":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"payers":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"cancelled_with":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"scopes":["*"],"submitters":["key:7492f5672069"],"is_workflow":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"named":[{"reason":"signal","name":"part 2","since":1798862294.5868206}]}','{"input":2}','{}',NULL,NULL,NULL,NULL,NULL,1.79886229451810908319e+09,1.79886229451810908319e+09,1.79886229456651234627e+09,1.79886229457758402825e+09,NULL,NULL,NULL,NULL,NULL,'map:0','{"has_waits":true}','~0005');
INSERT INTO "tasks" VALUES('31bd3b7d-6b90-4753-8924-6c2d850f15b8','acme','c08860d7-d207-4df1-8bb3-8bc961a03eef',NULL,'c08860d7-d207-4df1-8bb3-8bc961a03eef','c08860d7-d207-4df1-8bb3-8bc961a03eef','part',NULL,'default','default acme part ','3',0,'waiting',1,NULL,0,1.79886229436973381044e+09,1,1,0,0,NULL,'~0006 7f758a29-f0de-430a-92c9-d3801201c99e:4',4,0,0,0,0,0,0.0,NULL,'{"ancestors":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"payers":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"cancelled_with":["c08860d7-d207-4df1-8bb3-8bc961a03eef"],"scopes":["*"],"submitters":["key:7492f5672069"],"is_workflow":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"named":[{"reason":"signal","name":"part 3","since":1798862294.6253202}]}','{"input":3}','{}',NULL,NULL,NULL,NULL,NULL,1.79886229459132266045e+09,1.79886229459132266045e+09,1.79886229461684513087e+09,1.79886229461741805075e+09,NULL,NULL,NULL,NULL,NULL,'map:0','{"has_waits":true}','~0005');
CREATE TABLE typed_secrets (
	task_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	step VARCHAR NOT NULL, 
	secrets BLOB NOT NULL, 
	PRIMARY KEY (task_id, "key"), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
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
INSERT INTO "workers" VALUES('7f758a29-f0de-430a-92c9-d3801201c99e','loom','["default"]',200,1.79886229408718109137e+09,1.79886230908718204495e+09);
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
