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
INSERT INTO "api_keys" VALUES('c880883fdc9f','acme','29cc65693a2a24b82f0cad11fb42c95edd75e425e618e88e705ed3e9e55b9433',NULL,'["*"]',1.79886228949228310584e+09,NULL,'["admin"]');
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
INSERT INTO "artifacts" VALUES('1e707eea-00bf-4667-82ee-52155a12aac3','c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,'file.txt','text/plain',4,X'46494C45',1.79886229015764713282e+09,NULL);
INSERT INTO "artifacts" VALUES('ac0348c9-e33a-4350-af5e-29df60e124bd','4a3e4b22-61a5-4f01-aa20-927263f750f0','acme','4a3e4b22-61a5-4f01-aa20-927263f750f0',NULL,'file.txt','text/plain',4,X'46494C45',1.79886229030095076558e+09,NULL);
INSERT INTO "artifacts" VALUES('816c5e87-c5bb-416c-b58f-1188c8ba9cc6','7b937ce9-ede6-424b-95d8-7f0b15240245','acme','7b937ce9-ede6-424b-95d8-7f0b15240245',NULL,'file.txt','text/plain',4,X'46494C45',1.79886229036885762211e+09,NULL);
INSERT INTO "artifacts" VALUES('b377e0e8-bd0b-4d2b-bfdf-ed7244116505','fb979515-023a-48b7-b60b-c7c644e76225','acme','fb979515-023a-48b7-b60b-c7c644e76225',NULL,'file.txt','text/plain',4,X'46494C45',1.79886229048885107036e+09,NULL);
INSERT INTO "artifacts" VALUES('3e0e3929-5a82-4176-b415-e460cbb5dd91','9cfe819c-8cdf-499c-9e68-765e644b9ea6','acme','9cfe819c-8cdf-499c-9e68-765e644b9ea6',NULL,'file.txt','text/plain',4,X'46494C45',1.79886229058145284652e+09,NULL);
INSERT INTO "artifacts" VALUES('71750dae-fbad-4efa-9d16-b3b0650f2df8','63525b2a-4278-475e-bfbb-e4be90b401db','acme','f6894904-5442-4130-956a-debcda418921',NULL,'file.txt','text/plain',4,X'46494C45',1.79886229075781035424e+09,NULL);
INSERT INTO "artifacts" VALUES('dec406ed-c8a4-4b2b-b289-22e1f44119d1','79dd5f1b-242c-41d3-9cc3-0751e38e7e18','acme','busy',NULL,'file.txt','text/plain',4,X'46494C45',1.79886229112885093692e+09,NULL);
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
INSERT INTO "audit" VALUES('bb194745-c55b-4b68-a2aa-2658e67e501c','acme','command line','key.create',NULL,NULL,NULL,'{"key_id":"c880883fdc9f","roles":["admin"],"scopes":["*"]}',1.79886228949680495258e+09);
INSERT INTO "audit" VALUES('8ce776db-1a1e-42a9-83ea-0de159e84358','acme','key:c880883fdc9f','task.submit',NULL,'c9fc8d99-ce1b-48c9-879a-5cf139f3debb',NULL,'{"agent":"lead"}',1.79886228977682852744e+09);
INSERT INTO "audit" VALUES('da70f808-1621-48f7-82ec-81784df74594','acme','key:c880883fdc9f','task.submit',NULL,'4a3e4b22-61a5-4f01-aa20-927263f750f0',NULL,'{"agent":"lead"}',1.79886229026908874518e+09);
INSERT INTO "audit" VALUES('a720dd1d-1439-4146-8169-3fa9cf306054','acme','key:c880883fdc9f','task.submit',NULL,'7b937ce9-ede6-424b-95d8-7f0b15240245',NULL,'{"agent":"lead"}',1.79886229032885050773e+09);
INSERT INTO "audit" VALUES('bf42c674-a7ed-4e47-9b86-7773c4c05766','acme','key:c880883fdc9f','task.cancel',NULL,'7b937ce9-ede6-424b-95d8-7f0b15240245','53f7d946255fb47e1f3dbde826e7547e','{}',1.79886229042896223073e+09);
INSERT INTO "audit" VALUES('034acf59-8711-438b-919c-31ddf1df57f9','acme','key:c880883fdc9f','task.submit',NULL,'fb979515-023a-48b7-b60b-c7c644e76225',NULL,'{"agent":"lead"}',1.7988622904410107136e+09);
INSERT INTO "audit" VALUES('68dc546e-b692-4261-b35c-e412d22b8d25','acme','key:c880883fdc9f','task.submit',NULL,'9cfe819c-8cdf-499c-9e68-765e644b9ea6',NULL,'{"agent":"lead"}',1.79886229054074287415e+09);
INSERT INTO "audit" VALUES('74ad66c8-94b8-43a2-a9e2-2ec4b69eeed2','acme','key:c880883fdc9f','task.submit',NULL,'f6894904-5442-4130-956a-debcda418921',NULL,'{"agent":"lead"}',1.79886229063694715502e+09);
INSERT INTO "audit" VALUES('06be676c-3062-4f47-9b65-98bb321c5bd6','acme','key:c880883fdc9f','task.submit',NULL,'e149327e-4e7a-4350-8925-6d63e7c0fe8b',NULL,'{"agent":"lead"}',1.7988622907369420528e+09);
INSERT INTO "audit" VALUES('3930d7f0-9942-466d-b193-4bbea525ba49','acme','key:c880883fdc9f','task.submit',NULL,'1e193d1e-9d48-47e5-8ab7-5ba76e00faef',NULL,'{"agent":"lead"}',1.79886229090574288362e+09);
INSERT INTO "audit" VALUES('f33036b8-cac3-4f2a-87e6-edaee35e835d','acme','key:c880883fdc9f','task.submit',NULL,'aa2f6c89-fcbb-4b0f-9f7c-21e30d02ad09',NULL,'{"agent":"lead"}',1.79886229104084825521e+09);
INSERT INTO "audit" VALUES('88d05941-90c4-4004-9451-cab73c85679d','acme','key:c880883fdc9f','task.submit',NULL,'79dd5f1b-242c-41d3-9cc3-0751e38e7e18',NULL,'{"agent":"single"}',1798862291.05143);
INSERT INTO "audit" VALUES('2c202478-a901-4b78-a036-823212a3f75e','acme','key:c880883fdc9f','task.steer',NULL,'79dd5f1b-242c-41d3-9cc3-0751e38e7e18','6bcc6d020c11be34e9a564b3b1baf590','{"kind":"user_message"}',1.79886229107414793971e+09);
INSERT INTO "audit" VALUES('abadd3c5-f715-43c8-96ba-853690b8ea4b','acme','key:c880883fdc9f','task.submit',NULL,'01b1592f-ae40-4130-a218-7e35d471f99e',NULL,'{"agent":"lead"}',1.79886229108455777169e+09);
INSERT INTO "audit" VALUES('90295b00-aca9-4121-ae2b-f974e25e12a6','acme','key:c880883fdc9f','task.submit',NULL,'d2e07fa0-c88a-428e-a7c1-5e688ed41dc6',NULL,'{"agent":"single"}',1.79886229115075683589e+09);
INSERT INTO "audit" VALUES('d8ade730-f756-4870-9e23-59b290f81fab','acme','key:c880883fdc9f','task.submit',NULL,'85326a5d-669a-4aa5-a7f3-af3ad691be78',NULL,'{"agent":"single"}',1.79886229115977835653e+09);
INSERT INTO "audit" VALUES('a5bf3843-01c4-4945-9663-07fbd9f0a71b','acme','key:c880883fdc9f','task.pause',NULL,'85326a5d-669a-4aa5-a7f3-af3ad691be78','ae58d04d090e462d00e2036aaba6df04','{}',1.79886229117053198815e+09);
INSERT INTO "audit" VALUES('09f09b15-86b8-456c-b2f1-323379396106','acme','key:c880883fdc9f','schedule.create',NULL,NULL,'6d63fe8d192d8f48fc727449edd2a84d','{"name":"nightly"}',1.79886229120549035074e+09);
INSERT INTO "audit" VALUES('98369c4a-056d-4761-be6b-7b771e41c71b','acme','key:c880883fdc9f','task.submit',NULL,'5c25b9c5-d5e1-4727-94c7-485b2da22303',NULL,'{"agent":"lead"}',1.79886229121401858329e+09);
INSERT INTO "audit" VALUES('787397a2-64d9-4b5e-950b-d4049aa83564','acme','key:c880883fdc9f','task.submit',NULL,'33ead996-f45c-42f6-8b97-e5193782017a',NULL,'{"agent":"lead"}',1.79886229122639608379e+09);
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
INSERT INTO "inbox" VALUES('79dd5f1b-242c-41d3-9cc3-0751e38e7e18','steering:ccaac33503b949fcafc771fdd82bbbbf','acme',NULL,'{"kind":"user_message","text":"STEERED"}',1,1.79886229107414698604e+09);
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
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886228977682757377e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":28.1}',1.79886228980493950843e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":287.5,"prompt":[{"role":"user","content":"complete"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79886229013383173937e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":24.8,"retries":0,"cached":false,"artifacts":[{"id":"1e707eea-00bf-4667-82ee-52155a12aac3","name":"file.txt","type":"text/plain","size":4}]}',1.79886229017333483699e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":59.9,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79886229024106550217e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',6,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":473.7,"stats":{"messages":5}}',1.79886229025054359439e+09);
INSERT INTO "journal" VALUES('4a3e4b22-61a5-4f01-aa20-927263f750f0',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229026908779139e+09);
INSERT INTO "journal" VALUES('4a3e4b22-61a5-4f01-aa20-927263f750f0',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":12.3}',1.79886229028135442731e+09);
INSERT INTO "journal" VALUES('4a3e4b22-61a5-4f01-aa20-927263f750f0',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.7,"prompt":[{"role":"user","content":"failed"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79886229029157781599e+09);
INSERT INTO "journal" VALUES('4a3e4b22-61a5-4f01-aa20-927263f750f0',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":7.7,"retries":0,"cached":false,"artifacts":[{"id":"ac0348c9-e33a-4350-af5e-29df60e124bd","name":"file.txt","type":"text/plain","size":4}]}',1.79886229030538225175e+09);
INSERT INTO "journal" VALUES('4a3e4b22-61a5-4f01-aa20-927263f750f0',5,'acme','task.ended',NULL,'""',0,'{"status":"failed","error":{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."},"finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":44.1,"stats":null}',1.79886229031320309642e+09);
INSERT INTO "journal" VALUES('7b937ce9-ede6-424b-95d8-7f0b15240245',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229032884955407e+09);
INSERT INTO "journal" VALUES('7b937ce9-ede6-424b-95d8-7f0b15240245',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":16.8}',1.79886229034567117685e+09);
INSERT INTO "journal" VALUES('7b937ce9-ede6-424b-95d8-7f0b15240245',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":7.2,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79886229035851979256e+09);
INSERT INTO "journal" VALUES('7b937ce9-ede6-424b-95d8-7f0b15240245',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":11.5,"retries":0,"cached":false,"artifacts":[{"id":"816c5e87-c5bb-416c-b58f-1188c8ba9cc6","name":"file.txt","type":"text/plain","size":4}]}',1.79886229038189387327e+09);
INSERT INTO "journal" VALUES('7b937ce9-ede6-424b-95d8-7f0b15240245',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.3,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79886229038894438739e+09);
INSERT INTO "journal" VALUES('7b937ce9-ede6-424b-95d8-7f0b15240245',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"68720a36-3699-42eb-8d0c-dcaab68d8739"}',1.79886229039572238929e+09);
INSERT INTO "journal" VALUES('7b937ce9-ede6-424b-95d8-7f0b15240245',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.7988622904097344875e+09);
INSERT INTO "journal" VALUES('7b937ce9-ede6-424b-95d8-7f0b15240245',8,'acme','cancel.requested',NULL,'""',0,'{}',1.79886229042896127706e+09);
INSERT INTO "journal" VALUES('7b937ce9-ede6-424b-95d8-7f0b15240245',9,'acme','task.ended',NULL,'""',0,'{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":100.1,"stats":null}',1.79886229042896127706e+09);
INSERT INTO "journal" VALUES('fb979515-023a-48b7-b60b-c7c644e76225',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229044100975993e+09);
INSERT INTO "journal" VALUES('fb979515-023a-48b7-b60b-c7c644e76225',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":17.3}',1.7988622904583404064e+09);
INSERT INTO "journal" VALUES('fb979515-023a-48b7-b60b-c7c644e76225',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.4,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79886229047772788994e+09);
INSERT INTO "journal" VALUES('fb979515-023a-48b7-b60b-c7c644e76225',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":16.1,"retries":0,"cached":false,"artifacts":[{"id":"b377e0e8-bd0b-4d2b-bfdf-ed7244116505","name":"file.txt","type":"text/plain","size":4}]}',1.79886229049833703047e+09);
INSERT INTO "journal" VALUES('fb979515-023a-48b7-b60b-c7c644e76225',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.7,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79886229050855708127e+09);
INSERT INTO "journal" VALUES('fb979515-023a-48b7-b60b-c7c644e76225',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"1a75bcb7-eac0-4696-b6b8-2d226b4d0dcd"}',1.79886229051857352264e+09);
INSERT INTO "journal" VALUES('fb979515-023a-48b7-b60b-c7c644e76225',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79886229052906346324e+09);
INSERT INTO "journal" VALUES('9cfe819c-8cdf-499c-9e68-765e644b9ea6',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229054074192048e+09);
INSERT INTO "journal" VALUES('9cfe819c-8cdf-499c-9e68-765e644b9ea6',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":17.7}',1.79886229055845141408e+09);
INSERT INTO "journal" VALUES('9cfe819c-8cdf-499c-9e68-765e644b9ea6',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":6.2,"prompt":[{"role":"user","content":"asking"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.7988622905734813213e+09);
INSERT INTO "journal" VALUES('9cfe819c-8cdf-499c-9e68-765e644b9ea6',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":8.3,"retries":0,"cached":false,"artifacts":[{"id":"3e0e3929-5a82-4176-b415-e460cbb5dd91","name":"file.txt","type":"text/plain","size":4}]}',1.7988622905859875679e+09);
INSERT INTO "journal" VALUES('9cfe819c-8cdf-499c-9e68-765e644b9ea6',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1060,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.5,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79886229059301686289e+09);
INSERT INTO "journal" VALUES('9cfe819c-8cdf-499c-9e68-765e644b9ea6',6,'acme','input.requested',NULL,'""',0,'{"reason":"await_input","tool":null}',1.7988622906048161984e+09);
INSERT INTO "journal" VALUES('9cfe819c-8cdf-499c-9e68-765e644b9ea6',7,'acme','task.paused',NULL,'""',0,'{"reason":"await_input"}',1.79886229061289095875e+09);
INSERT INTO "journal" VALUES('f6894904-5442-4130-956a-debcda418921',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229063694620135e+09);
INSERT INTO "journal" VALUES('f6894904-5442-4130-956a-debcda418921',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":13.3}',1.79886229065022945402e+09);
INSERT INTO "journal" VALUES('f6894904-5442-4130-956a-debcda418921',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":11,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":7.9,"prompt":[{"role":"user","content":"parent"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79886229066228795058e+09);
INSERT INTO "journal" VALUES('63525b2a-4278-475e-bfbb-e4be90b401db',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229066921091079e+09);
INSERT INTO "journal" VALUES('f6894904-5442-4130-956a-debcda418921',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"63525b2a-4278-475e-bfbb-e4be90b401db","agent":"lead","tool":null}',1.79886229066921091079e+09);
INSERT INTO "journal" VALUES('f6894904-5442-4130-956a-debcda418921',5,'acme','tool.finished','tool:0','"tasks.spawn 4047589add7d"',1,'{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"63525b2a-4278-475e-bfbb-e4be90b401db","status":"pending"}}',1.79886229066921091079e+09);
INSERT INTO "journal" VALUES('f6894904-5442-4130-956a-debcda418921',6,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1079,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.0,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79886229069362664221e+09);
INSERT INTO "journal" VALUES('f6894904-5442-4130-956a-debcda418921',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.7988622907015757561e+09);
INSERT INTO "journal" VALUES('63525b2a-4278-475e-bfbb-e4be90b401db',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":51.7}',1.79886229072094416619e+09);
INSERT INTO "journal" VALUES('e149327e-4e7a-4350-8925-6d63e7c0fe8b',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229073694109913e+09);
INSERT INTO "journal" VALUES('63525b2a-4278-475e-bfbb-e4be90b401db',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.3,"prompt":[{"role":"user","content":"running"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79886229074266052246e+09);
INSERT INTO "journal" VALUES('e149327e-4e7a-4350-8925-6d63e7c0fe8b',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":27.9}',1.79886229076483535765e+09);
INSERT INTO "journal" VALUES('63525b2a-4278-475e-bfbb-e4be90b401db',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":10.1,"retries":0,"cached":false,"artifacts":[{"id":"71750dae-fbad-4efa-9d16-b3b0650f2df8","name":"file.txt","type":"text/plain","size":4}]}',1.79886229077663660049e+09);
INSERT INTO "journal" VALUES('e149327e-4e7a-4350-8925-6d63e7c0fe8b',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":18,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.4,"prompt":[{"role":"user","content":"gated"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79886229078626418108e+09);
INSERT INTO "journal" VALUES('117b4d0c-fe46-4978-9a8a-ff6433e30f91',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229079745745655e+09);
INSERT INTO "journal" VALUES('e149327e-4e7a-4350-8925-6d63e7c0fe8b',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"117b4d0c-fe46-4978-9a8a-ff6433e30f91","agent":"lead","tool":null}',1.79886229079745745655e+09);
INSERT INTO "journal" VALUES('e149327e-4e7a-4350-8925-6d63e7c0fe8b',5,'acme','tool.finished','tool:0','"tasks.spawn 1e0b90afa83b"',1,'{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"117b4d0c-fe46-4978-9a8a-ff6433e30f91","status":"pending"}}',1.79886229079745745655e+09);
INSERT INTO "journal" VALUES('e149327e-4e7a-4350-8925-6d63e7c0fe8b',6,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1088,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":7.5,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79886229081425333018e+09);
INSERT INTO "journal" VALUES('e149327e-4e7a-4350-8925-6d63e7c0fe8b',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79886229083289504054e+09);
INSERT INTO "journal" VALUES('117b4d0c-fe46-4978-9a8a-ff6433e30f91',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":84.1}',1.79886229088156795498e+09);
INSERT INTO "journal" VALUES('1e193d1e-9d48-47e5-8ab7-5ba76e00faef',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229090574192995e+09);
INSERT INTO "journal" VALUES('117b4d0c-fe46-4978-9a8a-ff6433e30f91',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.9,"prompt":[{"role":"user","content":"quick"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79886229093019104005e+09);
INSERT INTO "journal" VALUES('117b4d0c-fe46-4978-9a8a-ff6433e30f91',4,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":149.4,"stats":{"messages":3}}',1.7988622909468393326e+09);
INSERT INTO "journal" VALUES('e149327e-4e7a-4350-8925-6d63e7c0fe8b',8,'acme','patch.held',NULL,'""',0,'{"patch_id":"cf3edf1f-a254-457b-a7dd-64dbf4be47a9","child_id":"117b4d0c-fe46-4978-9a8a-ff6433e30f91"}',1.79886229094684028627e+09);
INSERT INTO "journal" VALUES('1e193d1e-9d48-47e5-8ab7-5ba76e00faef',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":85.5}',1798862290.99126);
INSERT INTO "journal" VALUES('1e193d1e-9d48-47e5-8ab7-5ba76e00faef',3,'acme','model.queued','model:0/try.0.0/queued.0','""',1,'{"call_id":"59d42c24-5162-4a7b-9447-ea1a8ea5f8dc","model":"any","tier":"batch","api":"chat","completion_window":null,"left_out":[],"fallback":0,"retries":0,"after":null}',1.79886229099905967715e+09);
INSERT INTO "journal" VALUES('1e193d1e-9d48-47e5-8ab7-5ba76e00faef',4,'acme','task.waiting',NULL,'""',0,'{"reason":"provider"}',1.79886229101379275328e+09);
INSERT INTO "journal" VALUES('aa2f6c89-fcbb-4b0f-9f7c-21e30d02ad09',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229104084730155e+09);
INSERT INTO "journal" VALUES('79dd5f1b-242c-41d3-9cc3-0751e38e7e18',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229105142903331e+09);
INSERT INTO "journal" VALUES('aa2f6c89-fcbb-4b0f-9f7c-21e30d02ad09',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":20.1}',1.79886229106098175043e+09);
INSERT INTO "journal" VALUES('79dd5f1b-242c-41d3-9cc3-0751e38e7e18',2,'acme','steering.received',NULL,'""',0,'{"kind":"user_message","text":"STEERED"}',1.79886229107414698604e+09);
INSERT INTO "journal" VALUES('01b1592f-ae40-4130-a218-7e35d471f99e',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229108455681802e+09);
INSERT INTO "journal" VALUES('aa2f6c89-fcbb-4b0f-9f7c-21e30d02ad09',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":8.7,"prompt":[{"role":"user","content":"charging"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79886229109270954131e+09);
INSERT INTO "journal" VALUES('79dd5f1b-242c-41d3-9cc3-0751e38e7e18',3,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":45.9}',1.79886229109736490248e+09);
INSERT INTO "journal" VALUES('aa2f6c89-fcbb-4b0f-9f7c-21e30d02ad09',4,'acme','tool.intended','tool:0/intent:0','"charge 44136fa355b3"',1,'{"tool":"charge","args":{},"idempotent":false}',1.79886229110445809362e+09);
INSERT INTO "journal" VALUES('79dd5f1b-242c-41d3-9cc3-0751e38e7e18',4,'acme','inbox.read','inbox:0','""',1,'{"messages":[{"kind":"user_message","text":"STEERED"}]}',1.7988622911073110103e+09);
INSERT INTO "journal" VALUES('79dd5f1b-242c-41d3-9cc3-0751e38e7e18',5,'acme','memory.recalled','model:0/memory','""',1,'{"summary":"","turns":[]}',1.79886229111593985556e+09);
INSERT INTO "journal" VALUES('79dd5f1b-242c-41d3-9cc3-0751e38e7e18',6,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1016,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.6,"prompt":[{"role":"user","content":"running"},{"role":"user","content":"STEERED"}],"sent":{"messages":[0,1],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1798862291.12157);
INSERT INTO "journal" VALUES('79dd5f1b-242c-41d3-9cc3-0751e38e7e18',7,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.1,"retries":0,"cached":false,"artifacts":[{"id":"dec406ed-c8a4-4b2b-b289-22e1f44119d1","name":"file.txt","type":"text/plain","size":4}]}',1.79886229113051867483e+09);
INSERT INTO "journal" VALUES('d2e07fa0-c88a-428e-a7c1-5e688ed41dc6',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229115075588222e+09);
INSERT INTO "journal" VALUES('85326a5d-669a-4aa5-a7f3-af3ad691be78',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229115977740286e+09);
INSERT INTO "journal" VALUES('85326a5d-669a-4aa5-a7f3-af3ad691be78',2,'acme','pause.requested',NULL,'""',0,'{}',1.79886229117053103448e+09);
INSERT INTO "journal" VALUES('85326a5d-669a-4aa5-a7f3-af3ad691be78',3,'acme','task.paused',NULL,'""',0,'{"reason":"requested"}',1.79886229117053103448e+09);
INSERT INTO "journal" VALUES('5c25b9c5-d5e1-4727-94c7-485b2da22303',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229121401762963e+09);
INSERT INTO "journal" VALUES('33ead996-f45c-42f6-8b97-e5193782017a',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79886229122639513013e+09);
CREATE TABLE kept_secrets (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	secrets BLOB NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "kept_secrets" VALUES('4a3e4b22-61a5-4f01-aa20-927263f750f0','acme',X'67414141414142724F4858536B3374497677506C3165517061476B2D587767566C3554624265587968447067625871586E38484D6756677474357058796C694D6B67764137494C37684250765F7A324749526C4C534D3956763954545651567A31315039714E666E464B684A374B50414E3649444438733D',1.79946709031320309637e+09);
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
INSERT INTO "patches" VALUES('cf3edf1f-a254-457b-a7dd-64dbf4be47a9','117b4d0c-fe46-4978-9a8a-ff6433e30f91','acme','e149327e-4e7a-4350-8925-6d63e7c0fe8b',NULL,'','pending','human_gated',NULL,'{"digest":"done","facts":null,"artifacts":[]}',1.79886229079745745655e+09,1.79886229094684028627e+09,NULL);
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
INSERT INTO "questions" VALUES('68720a36-3699-42eb-8d0c-dcaab68d8739','7b937ce9-ede6-424b-95d8-7f0b15240245','acme','7b937ce9-ede6-424b-95d8-7f0b15240245','7b937ce9-ede6-424b-95d8-7f0b15240245','expired',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}',NULL,1.79886229039572238929e+09,NULL);
INSERT INTO "questions" VALUES('1a75bcb7-eac0-4696-b6b8-2d226b4d0dcd','fb979515-023a-48b7-b60b-c7c644e76225','acme','fb979515-023a-48b7-b60b-c7c644e76225','fb979515-023a-48b7-b60b-c7c644e76225','pending',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}',NULL,1.79886229051857352264e+09,NULL);
INSERT INTO "questions" VALUES('a7b3258c-38b1-48bd-9b79-3ef532225ecb','9cfe819c-8cdf-499c-9e68-765e644b9ea6','acme','9cfe819c-8cdf-499c-9e68-765e644b9ea6','9cfe819c-8cdf-499c-9e68-765e644b9ea6','pending','rt_I8OGCNLdfLf8oKVjj_-gxitgWKuGIv98','{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}','{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null,"scopes":[],"approvers":[],"answer_schema":null}',NULL,1.7988622906048161984e+09,NULL);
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
INSERT INTO "queued_model_calls" VALUES('59d42c24-5162-4a7b-9447-ea1a8ea5f8dc','1e193d1e-9d48-47e5-8ab7-5ba76e00faef','acme','1e193d1e-9d48-47e5-8ab7-5ba76e00faef','model:0','gathering','{"address":"http://127.0.0.1:39321/v1","key_hash":"71bbb743c151b05e","api":"chat","model":"any","given_name":"any","queued_as":"batch"}',NULL,3970,1.79886231099905967716e+09,30.0,NULL,'{"calls":1,"tokens":2173}',1.79886229099905967715e+09,NULL,X'67414141414142724F4858535A654F73734E766C664E62736D39414A6F6530555764646A486733646C315A432D69634B4839717A436E6362454E3779456650564A7650497074497069545F63515F6F3762766A476664536F697452736D526433594E72555732593159432D55765849376668444F337635364C4F5F713744413669384E636C502D5978384B7434794C514F6C33306B64694744527A755F76366F53636E5956715F452D7A794B78427242324E323368545653332D6F30726831784E5A51516F57734B484C7376335F6D457936646D4831716D656F547544416F4C5050695A75684B7838673333376D2D6B7A32655378495A617730545963346477485F7059306752674E435A6E45495072503877537A375F4E73517938466F4D68564B6B3955474748546244644866715477656A736979764D624943755337694A48674B3438476474444B684B774C534B4253533766643336414B45537974365054662D377A39714C61794E4350664C4B396356475577767A79314E4D5A49396836314F6C2D78365A5957394D4F584541497230486A58336B4A7A54422D704A2D55694C32465657555A7234515562365A714F6A4453354A2D6E705256393065757947796B597975572D4F62704F79706363514F793831316D2D32705356366433675A7159625651336639734A5F437448766A7A597636504955586732694D3047353568436D69474466714F54637A784C366C2D31736251354C445A50376B714F426765756B336B4E43694C2D5074517A6541416B654B304A743076776E6D3054334D667037762D6931366E54726D657A6151586B734B364B357A6D354B496439305F4F5F4B7871523466695763365A78397A436C4A6C41476D7A726D36774B304243316D3577634564657472543966315568574C536371353232626F4A375679413063524D6D5571634C494D4F7948675334664B4E70463662524764536A7837587457366962636B5F6F5F4E4E6950335064693267354E4E375A583254545F586431506C7545435071306E4F776670795955633844786350386278724578505F64447347307349337362786C564242653743643751442D334D6846754E6A7732576130434F3275584442575A5456786171446E7A4E4F5773614561373349643274355F616973513158676632566E74772D42692D3754526A372D6E563555675F627A632D71464F78576B476A66756E4A372D7577736F3036474F6C33366E647854775758793956672D79794B43763236354D464B6A374454384569775961696F424C726D5237306E5F4E71493530376D7044666D65586C426D44594344557A6768334C674C61396961506D5F4D4C62576830716A6562523864525F487339447935303857487263436D35463047617851716B456A784B4C6B636E65694647624E3172564B44466C545144646C6A4E537446494A41704B6E6E4430585F656F7738337A7A3657466F694B506367735A423165584256367039475A394B6178747253545569525F34394C57496541786871555448426C3050347961625443737A4D723467726A4571742D6C6132666654424A614876337272455750377734396C624F58612D63756E304A7765413744737552634659423364466555394F6A68387563396679774C374E77436B304F33746C733375355A3535514963316B524A754879683046445176776E345A4D735967725258387076663630612D75734F43585078775957365474785841384E764572456B7839324F665F436E63677661637538617334345A7A6162784A325756345652785175615F5A477677765A752D5372496678736C6D456D5154315243524C4D724A32662D774C396A6F63395A4D61315167375550776A44746E6B6861624376457356785851356E6341347065324D7A7A304D4D76735935314B43344C354253774A6367664971754F676C776F756B387A576C686C3571656F70583358434D2D437A57444466683230455642743536733631616A62482D556468417465566C6F792D4976653150446B3334524937716D4B4863566166623435626A4A73365978616F446A5832376A477A556A4B7337735330796F474F3879487075693049546D53744F423761783177334E594750666B42464349496968524E6952694C563370453533434C4D68304E5F685761316F437369573735524873776F45574B6469756E7457316459326B41646C66653164354F62527176356B6636577370514C475537796242306D2D675155384E756772795F45594B7A4F7A48372D514F6B7638717063756D67453830303D',0.0);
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
INSERT INTO "schedules" VALUES('0c9fa91c-70ad-457b-b10c-017e420543a7','acme','nightly','0 3 29 2 *','UTC','skip','{"agent":"lead","query":"quick"}','["*"]',NULL,0,1835406000.0,NULL,1.79886229120566678045e+09,'key:c880883fdc9f');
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
INSERT INTO "tasks" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,NULL,'c9fc8d99-ce1b-48c9-879a-5cf139f3debb','lead',NULL,'default','default acme lead ','complete',1,'complete',0,NULL,0,1.79886228977682757377e+09,1,1,0,0,NULL,'~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:0',6,0,0,0,1,0,0.0,'answer_complete','{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"complete"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[{"id":"1e707eea-00bf-4667-82ee-52155a12aac3","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79886228977682757377e+09,1.79886228977682757377e+09,1.79886228980130767826e+09,1.79886228980493950843e+09,NULL,NULL,NULL,1.79886229025054359439e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('4a3e4b22-61a5-4f01-aa20-927263f750f0','acme','4a3e4b22-61a5-4f01-aa20-927263f750f0',NULL,NULL,'4a3e4b22-61a5-4f01-aa20-927263f750f0','lead',NULL,'default','default acme lead ','failed',1,'failed',0,NULL,0,1.79886229026908779139e+09,1,1,0,0,NULL,'~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:1',5,0,0,0,1,0,0.0,'budget_exhausted','{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5","has_secrets":true}','{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"failed"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"ac0348c9-e33a-4350-af5e-29df60e124bd","name":"file.txt","type":"text/plain","size":4}]}','{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}',NULL,1.79886229026908779139e+09,1.79886229026908779139e+09,1.79886229027723836895e+09,1.79886229028135442731e+09,NULL,NULL,NULL,1.79886229031320309642e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('7b937ce9-ede6-424b-95d8-7f0b15240245','acme','7b937ce9-ede6-424b-95d8-7f0b15240245',NULL,NULL,'7b937ce9-ede6-424b-95d8-7f0b15240245','lead',NULL,'default','default acme lead ','approval',1,'cancelled',0,NULL,0,1.79886229032884955407e+09,1,1,0,0,NULL,'~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:2',9,0,0,0,1,0,1.92267894744873046875e-02,'cancelled','{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"approval"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"816c5e87-c5bb-416c-b58f-1188c8ba9cc6","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79886229032884955407e+09,1.79886229032884955407e+09,1.79886229033940815928e+09,1.79886229034567117685e+09,NULL,NULL,NULL,1.79886229042896127706e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('fb979515-023a-48b7-b60b-c7c644e76225','acme','fb979515-023a-48b7-b60b-c7c644e76225',NULL,NULL,'fb979515-023a-48b7-b60b-c7c644e76225','lead',NULL,'default','default acme lead ','approval',1,'paused',1,NULL,0,1.79886229044100975993e+09,1,1,0,0,NULL,'~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:3',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"approval"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"1a75bcb7-eac0-4696-b6b8-2d226b4d0dcd","reason":"confirmation","tool":"mail","args":{}},"resume_token":null,"answer_schema":null}',NULL,NULL,X'67414141414142724F48585374423474692D5069355144375A53584A545F6F50753730434B744A4441736F6F4B585449486242366B7339637571433231686F506D73663855516171326C556E63743770686B7150354238536D45556551324343674E4F5A436E454B5F43446B567A4A46685F46414562383D',1.79886229044100975993e+09,1.79886229044100975993e+09,1.79886229045765352243e+09,1.7988622904583404064e+09,1.79886229052906346324e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('9cfe819c-8cdf-499c-9e68-765e644b9ea6','acme','9cfe819c-8cdf-499c-9e68-765e644b9ea6',NULL,NULL,'9cfe819c-8cdf-499c-9e68-765e644b9ea6','lead',NULL,'default','default acme lead ','asking',1,'paused',1,NULL,0,1.79886229054074192048e+09,1,1,0,0,NULL,'~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:4',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2066,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2066,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"asking"}','{}',NULL,'{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_I8OGCNLdfLf8oKVjj_-gxitgWKuGIv98","answer_schema":null}',NULL,NULL,X'67414141414142724F4858536563533551706A79356C51586E734D72524C4538654F72315F5A526252324C4D446A6C77585963756A304B676432726F6E76717274626D5075774D556B624B764B3659693065714B73475036766D3671754677436B4F6F50496E6E75644F345162546B69614446634253493D',1.79886229054074192048e+09,1.79886229054074192048e+09,1.79886229055786347388e+09,1.79886229055845141408e+09,1.79886229061289095875e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('f6894904-5442-4130-956a-debcda418921','acme','f6894904-5442-4130-956a-debcda418921',NULL,NULL,'f6894904-5442-4130-956a-debcda418921','lead',NULL,'default','default acme lead ','parent',1,'waiting',1,NULL,0,1.79886229063694620135e+09,1,1,0,0,NULL,'~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:5',7,0,0,1,0,0,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2085,"output_tokens":17,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3091,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"children":[{"task_ids":["63525b2a-4278-475e-bfbb-e4be90b401db"]}]}','{"query":"parent"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724F485853573679386A7744664463517139495A534D58344278364738377A6D4D35774D356B775852486C744570656E4A7648363459563476385A456141647776434448565A353353626C624943587573764A59697145354B346B6A744B6346766646627A4E754166734771334562733D',1.79886229063694620135e+09,1.79886229063694620135e+09,1.79886229064961123465e+09,1.79886229065022945402e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('63525b2a-4278-475e-bfbb-e4be90b401db','acme','f6894904-5442-4130-956a-debcda418921',NULL,'f6894904-5442-4130-956a-debcda418921','f6894904-5442-4130-956a-debcda418921','lead',NULL,'default','default acme lead ','running',0,'running',1,NULL,0,1.79886229063694620135e+09,1,1,0,0,'0b520905-ce23-4dff-abf8-eab82add6c8a','~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:6',4,0,0,0,1,0,0.0,NULL,'{"ancestors":["f6894904-5442-4130-956a-debcda418921"],"payers":["f6894904-5442-4130-956a-debcda418921"],"cancelled_with":["f6894904-5442-4130-956a-debcda418921"],"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true,"has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"running"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724F485853573679386A7744664463517139495A534D58344278364738377A6D4D35774D356B775852486C744570656E4A7648363459563476385A456141647776434448565A353353626C624943587573764A59697145354B346B6A744B6346766646627A4E754166734771334562733D',1.79886229066921091079e+09,1.79886229066921091079e+09,1.79886229071326327324e+09,1.79886229072094416619e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('e149327e-4e7a-4350-8925-6d63e7c0fe8b','acme','e149327e-4e7a-4350-8925-6d63e7c0fe8b',NULL,NULL,'e149327e-4e7a-4350-8925-6d63e7c0fe8b','lead',NULL,'default','default acme lead ','gated',1,'waiting',1,NULL,0,1.79886229073694109913e+09,1,1,0,0,NULL,'~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:7',8,0,0,1,0,1,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2094,"output_tokens":24,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3100,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"children":[{"task_ids":["117b4d0c-fe46-4978-9a8a-ff6433e30f91"]}]}','{"query":"gated"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724F485853534F6B524B30624F653567626A4B584C6F576B4F43564B7A73386A616837443962506762356177494A6578647A6946467030423156484A55313672695378596E6E69746B72544D4B33425073792D6C546A43764D64715A7A78727630445362394E37646166536E58482D383D',1.79886229073694109913e+09,1.79886229073694109913e+09,1.79886229075436043737e+09,1.79886229076483535765e+09,1.79886229094684028627e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('117b4d0c-fe46-4978-9a8a-ff6433e30f91','acme','e149327e-4e7a-4350-8925-6d63e7c0fe8b',NULL,'e149327e-4e7a-4350-8925-6d63e7c0fe8b','e149327e-4e7a-4350-8925-6d63e7c0fe8b','lead',NULL,'default','default acme lead ','quick',0,'complete',1,NULL,0,1.79886229073694109913e+09,1,1,0,0,NULL,'~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:8',4,0,0,0,0,1,0.0,'answer_complete','{"ancestors":["e149327e-4e7a-4350-8925-6d63e7c0fe8b"],"payers":["e149327e-4e7a-4350-8925-6d63e7c0fe8b"],"cancelled_with":["e149327e-4e7a-4350-8925-6d63e7c0fe8b"],"gate_id":"117b4d0c-fe46-4978-9a8a-ff6433e30f91","scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true,"has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[]}',NULL,X'67414141414142724F485853534F6B524B30624F653567626A4B584C6F576B4F43564B7A73386A616837443962506762356177494A6578647A6946467030423156484A55313672695378596E6E69746B72544D4B33425073792D6C546A43764D64715A7A78727630445362394E37646166536E58482D383D',1.79886229079745745655e+09,1.79886229079745745655e+09,1.79886229087918972967e+09,1.79886229088156795498e+09,1.79886229094684028627e+09,NULL,NULL,1.7988622909468393326e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('1e193d1e-9d48-47e5-8ab7-5ba76e00faef','acme','1e193d1e-9d48-47e5-8ab7-5ba76e00faef',NULL,NULL,'1e193d1e-9d48-47e5-8ab7-5ba76e00faef','lead',NULL,'default','default acme lead ','quick',1,'waiting',1,NULL,0,1.79886229090574192995e+09,1,1,0,0,NULL,'~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:9',4,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","tier":"batch","request_digest":"03adbfbeb674f3030be43da0acdb8152","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"calls":["59d42c24-5162-4a7b-9447-ea1a8ea5f8dc"]}','{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724F485853317A6A77506C465A732D513377654B46315A4133756C6B786E6C47726A55755A366D7038375434556736775A5838794A54336C4F4D795843784C524A69525577797A7A79426442776C6B57733532546E4779536C6C34765F6567706E4D3341425F557A363456752D6F73303D',1.79886229090574192995e+09,1.79886229090574192995e+09,1.79886229099010801308e+09,1798862290.99126,NULL,NULL,NULL,NULL,'{"calls":1,"tokens":2173}',NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('aa2f6c89-fcbb-4b0f-9f7c-21e30d02ad09','acme','aa2f6c89-fcbb-4b0f-9f7c-21e30d02ad09',NULL,NULL,'aa2f6c89-fcbb-4b0f-9f7c-21e30d02ad09','lead',NULL,'default','default acme lead ','charging',1,'running',1,NULL,0,1.79886229104084730155e+09,1,1,0,0,'0b520905-ce23-4dff-abf8-eab82add6c8a','~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:10',4,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"charging"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724F4858545A69444A7074524576485262594C6E32427971485F6F2D774859674B626B47646851542D625162542D334B764339785041545A6143333645584D67305744444B36626E3666546E67434A6A474539526173567A5F5679414B5A51734C336F446C306D454A41325F464239413D',1.79886229104084730155e+09,1.79886229104084730155e+09,1.79886229105640292171e+09,1.79886229106098175043e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('79dd5f1b-242c-41d3-9cc3-0751e38e7e18','acme','busy',NULL,NULL,'79dd5f1b-242c-41d3-9cc3-0751e38e7e18','single',NULL,'default','default acme single ','running',1,'running',1,NULL,0,1.79886229105142903331e+09,1,1,0,0,'0b520905-ce23-4dff-abf8-eab82add6c8a','~0006 0b520905-ce23-4dff-abf8-eab82add6c8a:11',7,0,0,0,1,0,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1016,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1016,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"running","remembers":true}','{}',NULL,NULL,NULL,NULL,X'67414141414142724F48585475676569696A7A5F39337554445165426A59395F4165532D316C314C5F4D564C7335303379376B6E38716477413255683847375F324E494B4C4A4554346A6F5269324634694F4F4A745735646B444A634A53774536356A2D344E49764F7A5A446437745A5F4E58666F77413D',1.79886229105142903331e+09,1.79886229105142903331e+09,1.79886229108362221719e+09,1.79886229109736490248e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('01b1592f-ae40-4130-a218-7e35d471f99e','acme','busy',NULL,NULL,'01b1592f-ae40-4130-a218-7e35d471f99e','lead',NULL,'default','default acme lead ','quick',1,'blocked',1,NULL,0,1.79886229108455681802e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724F4858546F72505668754979596941757734676A6F647554594A584E504157684A7A776A6E634B6969616D5A6554715555557A656879414F416331304E507372772D3057636B4A5A4D75464869307A376F6978305A775358507A4F4855343974764B6538425050373374446C7172453D',1.79886229108455681802e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('d2e07fa0-c88a-428e-a7c1-5e688ed41dc6','acme','d2e07fa0-c88a-428e-a7c1-5e688ed41dc6',NULL,NULL,'d2e07fa0-c88a-428e-a7c1-5e688ed41dc6','single',NULL,'default','default acme single ','quick',1,'ready',1,NULL,0,1.79886229115075588222e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724F485854363169566B6D476F645F6A686C3656427A5A563274446D6E636C43646C5A416B3732466F62634863583175353462395F4430774D775667573353474751574C55543475306C66476C596B5A534E4F56457257494D42494648513271584B797A6A534259346B36464F6955303D',1.79886229115075588222e+09,1.79886229115075588222e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('85326a5d-669a-4aa5-a7f3-af3ad691be78','acme','85326a5d-669a-4aa5-a7f3-af3ad691be78',NULL,NULL,'85326a5d-669a-4aa5-a7f3-af3ad691be78','single',NULL,'default','default acme single ','quick',1,'paused',1,'pause',0,1.79886229115977740286e+09,0,0,0,0,NULL,NULL,3,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,'{"reason":"requested","payload":null,"resume_token":null,"answer_schema":null}',NULL,NULL,X'67414141414142724F4858542D39526C7676776C4456313765652D4873783263386A49637066665A4E67482D5A393671684654324C4B6D6B634448473053625654786962436463724C2D333770386946336141756C5857413754443877316E2D57433069306430705868497976646238325578375768633D',1.79886229115977740286e+09,1.79886229115977740286e+09,NULL,NULL,1.79886229117053103448e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('5c25b9c5-d5e1-4727-94c7-485b2da22303','acme','5c25b9c5-d5e1-4727-94c7-485b2da22303',NULL,NULL,'5c25b9c5-d5e1-4727-94c7-485b2da22303','lead',NULL,'default','default acme lead ','quick',1,'admitted',1,NULL,0,1.79886229121401762963e+09,1,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724F485854515837486231566C6367536F336875744E39452D4D766D5351705F4D44763070574F446644387064356275795372686C4E2D44434C744F6C446A6E656659716C526A55536344644C623672514137674F684F4166624B6456737061596771436D4A496C63314771705A51733D',1.79886229121401762963e+09,1.79886229121401762963e+09,1.79886229122185063366e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('33ead996-f45c-42f6-8b97-e5193782017a','acme','33ead996-f45c-42f6-8b97-e5193782017a',NULL,NULL,'33ead996-f45c-42f6-8b97-e5193782017a','lead',NULL,'default','default acme lead ','quick',1,'scheduled',1,NULL,0,1.79886229122639513013e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"submitters":["key:c880883fdc9f"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798862301.224683,"request_digest":"fc96f778f4b9537138d6929b04acf802","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724F485854486F3273784A783677554C4B44676E6375335738425A41366379316635666742776B727A71515038465239792D324B6B776D2D6549425F5472325F38794A4A6D666F374769596B585F445176745164734D6370424141326139545431574B79435759792D6B705F506939593D',1.79886229122639513013e+09,NULL,NULL,NULL,NULL,1.79886230122468304638e+09,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "usage_entries" VALUES('eaecb0ee-b252-49b3-b519-fb34b0599fbd','acme','','lead','any','{}',20820,1.0,1.0,0.0,1006.0,9.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('04dfc240-a5ec-4534-8256-9779400570fa','acme','','lead','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('da76fec0-ce05-4d62-8cd2-a8fc1a1f8cb9','acme','','lead','any','{}',20820,1.0,1.0,0.0,1061.0,2.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('fc7ffd28-0015-4694-99f6-96b025ff6a90','acme','','lead','any','{}',20820,1.0,1.0,0.0,1006.0,9.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('e9f3a11a-4245-4ea2-b765-f658644c5ca9','acme','','lead','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('c0aadd08-4357-4d1f-8ac0-ea9e50abe046','acme','','lead','any','{}',20820,1.0,1.0,0.0,1006.0,9.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('0172b75b-b09d-4f0a-a8b1-84b3f69363b0','acme','','lead','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('32c837d9-e042-4117-9761-65c4601dc931','acme','','lead','any','{}',20820,1.0,1.0,0.0,1061.0,6.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('90bdc49e-0e2e-4a61-ab79-fcee203a47dc','acme','','lead','any','{}',20820,1.0,1.0,0.0,1006.0,9.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('be3bb95f-379d-4327-b592-fd3d5f2d9c63','acme','','lead','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('ac4470d7-f812-4b67-9ef1-e9da27df968a','acme','','lead','any','{}',20820,1.0,1.0,0.0,1061.0,6.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('9b5727df-d15e-4b11-87d3-51a8615315ef','acme','','lead','any','{}',20820,1.0,1.0,0.0,1006.0,9.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('05a0e3e5-e0cf-4de4-b0bb-9f3555bcbfdf','acme','','lead','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('b1534127-520c-4d06-ad33-bcd14f538388','acme','','lead','any','{}',20820,1.0,1.0,0.0,1060.0,6.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('f4f873b9-496a-422b-ac8b-945f3fbbe7df','acme','','lead','any','{}',20820,1.0,1.0,0.0,1006.0,11.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('a81708f8-a56e-4838-b069-5dde094d3694','acme','','lead','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('152c1864-7689-4933-8a78-4d6ee5e9d0e5','acme','','lead','any','{}',20820,1.0,1.0,0.0,1079.0,6.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('476402f7-5a22-419d-ac37-28384de20e74','acme','','lead','any','{}',20820,1.0,1.0,0.0,1006.0,9.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('e26b658d-895c-4cba-8cb5-01f4a4563e08','acme','','lead','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('a782ed4c-9e2d-4992-a41a-53cc936cdf2f','acme','','lead','any','{}',20820,1.0,1.0,0.0,1006.0,18.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('438d95d2-515d-4b5b-9e7d-f4946ab55994','acme','','lead','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('68f3edc5-48b5-46d1-b05e-11f1f8498719','acme','','lead','any','{}',20820,1.0,1.0,0.0,1088.0,6.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('a5d7141d-2afc-4626-9a8e-04b80e920e0f','acme','','lead','any','{}',20820,1.0,1.0,0.0,1006.0,2.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('adf615a2-fec5-4d4a-bc09-0fc01ef055de','acme','','lead','any','{}',20820,1.0,1.0,0.0,1006.0,6.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('fad93faa-71b8-458a-b824-73b165dd6baa','acme','','single','any','{}',20820,1.0,1.0,0.0,1016.0,9.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0);
INSERT INTO "usage_entries" VALUES('2d8677d2-c433-4d88-a59c-f86a1aee6115','acme','','single','','{}',20820,0.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0);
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
INSERT INTO "workers" VALUES('0b520905-ce23-4dff-abf8-eab82add6c8a','loom','["default"]',200,1.79886228947819042209e+09,1.79886230447819209102e+09);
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
