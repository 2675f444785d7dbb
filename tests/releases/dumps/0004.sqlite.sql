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
INSERT INTO "api_keys" VALUES('5170d9cf562d','acme','6643dcb9f82a9d71c54849bb1ee8711dbf6158814869f130c889e01f2cf94e8b',NULL,'["*"]',1.79828169881779503826e+09,NULL);
CREATE TABLE artifacts (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	gate_id VARCHAR, 
	name VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	size INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "artifacts" VALUES('e1e58e61-d2eb-4122-b620-b257c75bcab1','c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,'file.txt','text/plain',4,X'46494C45',1.79828170019719338424e+09);
INSERT INTO "artifacts" VALUES('c1cd35fb-762a-45fd-87f7-f947f63fffb2','ac461403-27cf-4fa4-97f0-365709d406b3','acme','ac461403-27cf-4fa4-97f0-365709d406b3',NULL,'file.txt','text/plain',4,X'46494C45',1.7982817004441134929e+09);
INSERT INTO "artifacts" VALUES('2ecdab94-d0f2-4ea3-bf99-e2ff5c05ea7e','a0fa03df-f03d-45c1-92e0-2965b9569ec2','acme','a0fa03df-f03d-45c1-92e0-2965b9569ec2',NULL,'file.txt','text/plain',4,X'46494C45',1.79828170056863188746e+09);
INSERT INTO "artifacts" VALUES('281d3994-ac5d-4080-8aeb-765263374a6e','b56e0b20-3944-4c05-a846-b5c9742f9296','acme','b56e0b20-3944-4c05-a846-b5c9742f9296',NULL,'file.txt','text/plain',4,X'46494C45',1.79828170083179306984e+09);
INSERT INTO "artifacts" VALUES('e747bd67-db11-4922-86e2-2fddfcb64794','48928327-737a-4357-b85e-f57dd1371852','acme','48928327-737a-4357-b85e-f57dd1371852',NULL,'file.txt','text/plain',4,X'46494C45',1.79828170112528920175e+09);
INSERT INTO "artifacts" VALUES('4eeb0511-a68c-4722-85fa-b036f9ea27be','24f16fc1-0517-4b09-ba85-1d8967f08cf9','acme','0ea535ab-94b5-4a58-b3cf-e18173a57961',NULL,'file.txt','text/plain',4,X'46494C45',1.79828170156799554829e+09);
INSERT INTO "artifacts" VALUES('6ac12faf-4e19-4bcc-9145-a2d5e6061605','f85d95c1-aea3-4122-b447-f8d5d532bb3c','acme','busy',NULL,'file.txt','text/plain',4,X'46494C45',1.7982817021305186749e+09);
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
INSERT INTO "inbox" VALUES('f85d95c1-aea3-4122-b447-f8d5d532bb3c','steering:8cea4f2f30c8440e811d6009375e762c','acme',NULL,'{"kind":"user_message","text":"STEERED"}',1,1.79828170199113464354e+09);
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
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828169912602257732e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":67.2}',1.79828169919321250911e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":875.8,"prompt":[{"role":"user","content":"complete"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79828170016746211054e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":29.8,"retries":0,"cached":false,"artifacts":[{"id":"e1e58e61-d2eb-4122-b620-b257c75bcab1","name":"file.txt","type":"text/plain","size":4}]}',1.79828170022763419153e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":84.8,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79828170033643126488e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',6,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":1223.0,"stats":{"messages":5}}',1.79828170034901309009e+09);
INSERT INTO "journal" VALUES('ac461403-27cf-4fa4-97f0-365709d406b3',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170038830876349e+09);
INSERT INTO "journal" VALUES('ac461403-27cf-4fa4-97f0-365709d406b3',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":23.7}',1.79828170041199612624e+09);
INSERT INTO "journal" VALUES('ac461403-27cf-4fa4-97f0-365709d406b3',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":6.9,"prompt":[{"role":"user","content":"failed"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79828170043243527409e+09);
INSERT INTO "journal" VALUES('ac461403-27cf-4fa4-97f0-365709d406b3',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":11.5,"retries":0,"cached":false,"artifacts":[{"id":"c1cd35fb-762a-45fd-87f7-f947f63fffb2","name":"file.txt","type":"text/plain","size":4}]}',1.79828170044927597047e+09);
INSERT INTO "journal" VALUES('ac461403-27cf-4fa4-97f0-365709d406b3',5,'acme','task.ended',NULL,'""',0,'{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":69.6,"stats":null}',1.79828170045788598065e+09);
INSERT INTO "journal" VALUES('a0fa03df-f03d-45c1-92e0-2965b9569ec2',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170048471784594e+09);
INSERT INTO "journal" VALUES('a0fa03df-f03d-45c1-92e0-2965b9569ec2',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":22.7}',1.79828170050739026067e+09);
INSERT INTO "journal" VALUES('a0fa03df-f03d-45c1-92e0-2965b9569ec2',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":11.7,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79828170054170393939e+09);
INSERT INTO "journal" VALUES('a0fa03df-f03d-45c1-92e0-2965b9569ec2',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":23.6,"retries":0,"cached":false,"artifacts":[{"id":"2ecdab94-d0f2-4ea3-bf99-e2ff5c05ea7e","name":"file.txt","type":"text/plain","size":4}]}',1.79828170058531761174e+09);
INSERT INTO "journal" VALUES('a0fa03df-f03d-45c1-92e0-2965b9569ec2',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":8.3,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79828170061040639882e+09);
INSERT INTO "journal" VALUES('a0fa03df-f03d-45c1-92e0-2965b9569ec2',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"0916c480-e6da-425a-864b-35929a3df478"}',1.79828170062441444398e+09);
INSERT INTO "journal" VALUES('a0fa03df-f03d-45c1-92e0-2965b9569ec2',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79828170065325164796e+09);
INSERT INTO "journal" VALUES('a0fa03df-f03d-45c1-92e0-2965b9569ec2',8,'acme','cancel.requested',NULL,'""',0,'{}',1.79828170067921614639e+09);
INSERT INTO "journal" VALUES('a0fa03df-f03d-45c1-92e0-2965b9569ec2',9,'acme','task.ended',NULL,'""',0,'{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":194.5,"stats":null}',1.79828170067921614639e+09);
INSERT INTO "journal" VALUES('b56e0b20-3944-4c05-a846-b5c9742f9296',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170070773935319e+09);
INSERT INTO "journal" VALUES('b56e0b20-3944-4c05-a846-b5c9742f9296',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":39.4}',1.79828170074713444706e+09);
INSERT INTO "journal" VALUES('b56e0b20-3944-4c05-a846-b5c9742f9296',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":18.0,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79828170078795242315e+09);
INSERT INTO "journal" VALUES('b56e0b20-3944-4c05-a846-b5c9742f9296',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":28.5,"retries":0,"cached":false,"artifacts":[{"id":"281d3994-ac5d-4080-8aeb-765263374a6e","name":"file.txt","type":"text/plain","size":4}]}',1.79828170086122512819e+09);
INSERT INTO "journal" VALUES('b56e0b20-3944-4c05-a846-b5c9742f9296',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":17.0,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79828170092001223562e+09);
INSERT INTO "journal" VALUES('b56e0b20-3944-4c05-a846-b5c9742f9296',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"e8c7ad82-51de-4ade-b990-06812f024c67"}',1.79828170095280146598e+09);
INSERT INTO "journal" VALUES('b56e0b20-3944-4c05-a846-b5c9742f9296',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79828170097886157032e+09);
INSERT INTO "journal" VALUES('48928327-737a-4357-b85e-f57dd1371852',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170100849652293e+09);
INSERT INTO "journal" VALUES('48928327-737a-4357-b85e-f57dd1371852',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":41.5}',1.79828170104995822909e+09);
INSERT INTO "journal" VALUES('48928327-737a-4357-b85e-f57dd1371852',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":19.8,"prompt":[{"role":"user","content":"asking"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79828170109365963937e+09);
INSERT INTO "journal" VALUES('48928327-737a-4357-b85e-f57dd1371852',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":15.3,"retries":0,"cached":false,"artifacts":[{"id":"e747bd67-db11-4922-86e2-2fddfcb64794","name":"file.txt","type":"text/plain","size":4}]}',1.79828170113958859446e+09);
INSERT INTO "journal" VALUES('48928327-737a-4357-b85e-f57dd1371852',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1037,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":9.6,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79828170117291903499e+09);
INSERT INTO "journal" VALUES('48928327-737a-4357-b85e-f57dd1371852',6,'acme','input.requested',NULL,'""',0,'{"reason":"await_input","tool":null}',1.79828170118636894228e+09);
INSERT INTO "journal" VALUES('48928327-737a-4357-b85e-f57dd1371852',7,'acme','task.paused',NULL,'""',0,'{"reason":"await_input"}',1.79828170121638584132e+09);
INSERT INTO "journal" VALUES('0ea535ab-94b5-4a58-b3cf-e18173a57961',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170127810811999e+09);
INSERT INTO "journal" VALUES('0ea535ab-94b5-4a58-b3cf-e18173a57961',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":58.6}',1.79828170133672046661e+09);
INSERT INTO "journal" VALUES('0ea535ab-94b5-4a58-b3cf-e18173a57961',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":11,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":10.7,"prompt":[{"role":"user","content":"parent"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79828170139698100089e+09);
INSERT INTO "journal" VALUES('24f16fc1-0517-4b09-ba85-1d8967f08cf9',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170142031764982e+09);
INSERT INTO "journal" VALUES('0ea535ab-94b5-4a58-b3cf-e18173a57961',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"24f16fc1-0517-4b09-ba85-1d8967f08cf9","agent":"lead","tool":null}',1.79828170142031764982e+09);
INSERT INTO "journal" VALUES('0ea535ab-94b5-4a58-b3cf-e18173a57961',5,'acme','tool.finished','tool:0','"tasks.spawn 4047589add7d"',1,'{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"24f16fc1-0517-4b09-ba85-1d8967f08cf9","status":"pending"}}',1.79828170142031764982e+09);
INSERT INTO "journal" VALUES('0ea535ab-94b5-4a58-b3cf-e18173a57961',6,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1056,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":7.2,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79828170147654914853e+09);
INSERT INTO "journal" VALUES('24f16fc1-0517-4b09-ba85-1d8967f08cf9',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":104.4}',1.79828170152472805974e+09);
INSERT INTO "journal" VALUES('0ea535ab-94b5-4a58-b3cf-e18173a57961',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79828170153675580026e+09);
INSERT INTO "journal" VALUES('24f16fc1-0517-4b09-ba85-1d8967f08cf9',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":10.3,"prompt":[{"role":"user","content":"running"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79828170155443549157e+09);
INSERT INTO "journal" VALUES('24f16fc1-0517-4b09-ba85-1d8967f08cf9',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":32.6,"retries":0,"cached":false,"artifacts":[{"id":"4eeb0511-a68c-4722-85fa-b036f9ea27be","name":"file.txt","type":"text/plain","size":4}]}',1.79828170159534668926e+09);
INSERT INTO "journal" VALUES('ed8898f2-c495-43ae-bcfe-fd17ddb009a8',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170161211967469e+09);
INSERT INTO "journal" VALUES('ed8898f2-c495-43ae-bcfe-fd17ddb009a8',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":47.3}',1.79828170165943694112e+09);
INSERT INTO "journal" VALUES('ed8898f2-c495-43ae-bcfe-fd17ddb009a8',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":18,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":26.1,"prompt":[{"role":"user","content":"gated"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79828170171529674531e+09);
INSERT INTO "journal" VALUES('2f553b62-5c5d-4c0f-bd83-8cf3a1fd5e36',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170175499892232e+09);
INSERT INTO "journal" VALUES('ed8898f2-c495-43ae-bcfe-fd17ddb009a8',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"2f553b62-5c5d-4c0f-bd83-8cf3a1fd5e36","agent":"lead","tool":null}',1.79828170175499892232e+09);
INSERT INTO "journal" VALUES('ed8898f2-c495-43ae-bcfe-fd17ddb009a8',5,'acme','tool.finished','tool:0','"tasks.spawn 1e0b90afa83b"',1,'{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"2f553b62-5c5d-4c0f-bd83-8cf3a1fd5e36","status":"pending"}}',1.79828170175499892232e+09);
INSERT INTO "journal" VALUES('ed8898f2-c495-43ae-bcfe-fd17ddb009a8',6,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1065,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.7,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1798281701.78836);
INSERT INTO "journal" VALUES('ed8898f2-c495-43ae-bcfe-fd17ddb009a8',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79828170180598354336e+09);
INSERT INTO "journal" VALUES('2f553b62-5c5d-4c0f-bd83-8cf3a1fd5e36',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":62.4}',1.79828170181736683849e+09);
INSERT INTO "journal" VALUES('2f553b62-5c5d-4c0f-bd83-8cf3a1fd5e36',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.9,"prompt":[{"role":"user","content":"quick"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79828170183762812615e+09);
INSERT INTO "journal" VALUES('596e034e-b94b-4193-ae9f-68b6399048d3',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170185874485972e+09);
INSERT INTO "journal" VALUES('2f553b62-5c5d-4c0f-bd83-8cf3a1fd5e36',4,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":134.5,"stats":{"messages":3}}',1.79828170188948798175e+09);
INSERT INTO "journal" VALUES('ed8898f2-c495-43ae-bcfe-fd17ddb009a8',8,'acme','patch.held',NULL,'""',0,'{"patch_id":"446f99d7-79ad-4cdb-a073-ca2c9670b204","child_id":"2f553b62-5c5d-4c0f-bd83-8cf3a1fd5e36"}',1.79828170188948893541e+09);
INSERT INTO "journal" VALUES('596e034e-b94b-4193-ae9f-68b6399048d3',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":43.6}',1.79828170190237498276e+09);
INSERT INTO "journal" VALUES('596e034e-b94b-4193-ae9f-68b6399048d3',3,'acme','model.queued','model:0/try.0.0/queued.0','""',1,'{"call_id":"5dd758a0-bbcd-4e71-bfd9-697d9132894a","model":"any","tier":"batch","api":"chat","completion_window":null,"left_out":[],"fallback":0,"retries":0,"after":null}',1.79828170191692638399e+09);
INSERT INTO "journal" VALUES('596e034e-b94b-4193-ae9f-68b6399048d3',4,'acme','task.waiting',NULL,'""',0,'{"reason":"provider"}',1.79828170192910170551e+09);
INSERT INTO "journal" VALUES('d29d1de0-4b5d-4cca-a1ec-f91beca2221f',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170194816446304e+09);
INSERT INTO "journal" VALUES('f85d95c1-aea3-4122-b447-f8d5d532bb3c',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170197685480117e+09);
INSERT INTO "journal" VALUES('f85d95c1-aea3-4122-b447-f8d5d532bb3c',2,'acme','steering.received',NULL,'""',0,'{"kind":"user_message","text":"STEERED"}',1.79828170199113464354e+09);
INSERT INTO "journal" VALUES('d29d1de0-4b5d-4cca-a1ec-f91beca2221f',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":62.3}',1.79828170201041698458e+09);
INSERT INTO "journal" VALUES('baa78971-d4f1-4332-b11b-0f1e409f633c',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.7982817020399589538e+09);
INSERT INTO "journal" VALUES('d29d1de0-4b5d-4cca-a1ec-f91beca2221f',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":7.7,"prompt":[{"role":"user","content":"charging"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79828170205554389955e+09);
INSERT INTO "journal" VALUES('f85d95c1-aea3-4122-b447-f8d5d532bb3c',3,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":92.4}',1.79828170206926393507e+09);
INSERT INTO "journal" VALUES('d29d1de0-4b5d-4cca-a1ec-f91beca2221f',4,'acme','tool.intended','tool:0/intent:0','"charge 44136fa355b3"',1,'{"tool":"charge","args":{},"idempotent":false}',1.79828170209385943415e+09);
INSERT INTO "journal" VALUES('f85d95c1-aea3-4122-b447-f8d5d532bb3c',4,'acme','inbox.read','inbox:0','""',1,'{"messages":[{"kind":"user_message","text":"STEERED"}]}',1.79828170209741687772e+09);
INSERT INTO "journal" VALUES('f85d95c1-aea3-4122-b447-f8d5d532bb3c',5,'acme','memory.recalled','model:0/memory','""',1,'{"summary":"","turns":[]}',1.7982817021120581627e+09);
INSERT INTO "journal" VALUES('f85d95c1-aea3-4122-b447-f8d5d532bb3c',6,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":992,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.9,"prompt":[{"role":"user","content":"running"},{"role":"user","content":"STEERED"}],"sent":{"messages":[0,1],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79828170212064337727e+09);
INSERT INTO "journal" VALUES('f85d95c1-aea3-4122-b447-f8d5d532bb3c',7,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":8.4,"retries":0,"cached":false,"artifacts":[{"id":"6ac12faf-4e19-4bcc-9145-a2d5e6061605","name":"file.txt","type":"text/plain","size":4}]}',1.79828170213403868674e+09);
INSERT INTO "journal" VALUES('7506e4d1-bbd1-49d8-aa3e-330dacdc7133',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170217087411879e+09);
INSERT INTO "journal" VALUES('11507ec5-fd9e-4b03-940d-a0d355ec687b',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170219248461726e+09);
INSERT INTO "journal" VALUES('11507ec5-fd9e-4b03-940d-a0d355ec687b',2,'acme','pause.requested',NULL,'""',0,'{}',1.79828170220455074313e+09);
INSERT INTO "journal" VALUES('11507ec5-fd9e-4b03-940d-a0d355ec687b',3,'acme','task.paused',NULL,'""',0,'{"reason":"requested"}',1.79828170220455074313e+09);
INSERT INTO "journal" VALUES('1ed7bdd7-c4d6-4230-b821-83ee686179d5',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170228024601931e+09);
INSERT INTO "journal" VALUES('4362b24d-e23c-4b47-b870-8c5041c20427',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79828170230228781695e+09);
CREATE TABLE kept_secrets (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	secrets BLOB NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "kept_secrets" VALUES('ac461403-27cf-4fa4-97f0-365709d406b3','acme',X'67414141414142724C356E6B576771544754594F62382D56757849304D6B4D433679544E4B746D42536562364952783477677471684B6850436E595F50785F2D3466787854552D33776747754979704F57424C4A3953576C696B56706970575A61785F33494B6C684F324C6E69705779526635586670413D',1.79888650045788598061e+09);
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
INSERT INTO "patches" VALUES('446f99d7-79ad-4cdb-a073-ca2c9670b204','2f553b62-5c5d-4c0f-bd83-8cf3a1fd5e36','acme','ed8898f2-c495-43ae-bcfe-fd17ddb009a8',NULL,'','pending','human_gated',NULL,'{"digest":"done","facts":null,"artifacts":[]}',1.79828170175499892232e+09,1.79828170188948893541e+09,NULL);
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
INSERT INTO "questions" VALUES('0916c480-e6da-425a-864b-35929a3df478','a0fa03df-f03d-45c1-92e0-2965b9569ec2','acme','a0fa03df-f03d-45c1-92e0-2965b9569ec2','a0fa03df-f03d-45c1-92e0-2965b9569ec2','expired',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}',NULL,1.79828170062441444398e+09,NULL);
INSERT INTO "questions" VALUES('e8c7ad82-51de-4ade-b990-06812f024c67','b56e0b20-3944-4c05-a846-b5c9742f9296','acme','b56e0b20-3944-4c05-a846-b5c9742f9296','b56e0b20-3944-4c05-a846-b5c9742f9296','pending',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}',NULL,1.79828170095280146598e+09,NULL);
INSERT INTO "questions" VALUES('8bd884a1-2512-475e-b3fd-ec105abf9d1e','48928327-737a-4357-b85e-f57dd1371852','acme','48928327-737a-4357-b85e-f57dd1371852','48928327-737a-4357-b85e-f57dd1371852','pending','rt_ZbBdD5XhE1lNMp6olbxp_OBFNb3-b0jZ','{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}','{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null}',NULL,1.79828170118636894228e+09,NULL);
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
INSERT INTO "queued_model_calls" VALUES('5dd758a0-bbcd-4e71-bfd9-697d9132894a','596e034e-b94b-4193-ae9f-68b6399048d3','acme','596e034e-b94b-4193-ae9f-68b6399048d3','model:0','gathering','{"address":"http://127.0.0.1:45935/v1","key_hash":"71bbb743c151b05e","api":"chat","model":"any","given_name":"any","queued_as":"batch"}',NULL,3877,1.79828172191692638396e+09,30.0,NULL,'{"calls":1,"tokens":2142}',1.79828170191692638399e+09,NULL,X'67414141414142724C356E6C37795230306C742D63723273365446664236574F616268433054462D436563386F54686E32504B4747395757794D4D616C37564D397A676A51582D727A5148306A32565338796F795750526F53536E6D77346771713975425F724C6B6E315A7A47516E61486C634467557536763777546B6C3432565267634F6B6D35766F396844625961796E55734A7471554A61394476735978707755703443675A626B714C6348546D456D54446339323570313645433247797554725A634B5F59623253334B4966316A7A556832396B755F795F4F5F627172474B4D72684945325964717A7679773165784173704E34663573765550636B71782D78726F5A63374C46495751417A506E5F436F374B735A68746F335847415878504E7356734B4A634E75795933657A655267794E65317066684C576B4977614A6A65415F6F47427259484342724E3643314270362D6E4632386871584F696B37565A58785F6F336553422D5552466452586F757A59527563682D6B316F4C706537507069335F677A514D336832477A785A38376A4A766B354D356B7174504C32496B39433536713445414F4C3865514544796B4A467549543264674959655552377674695773647A475A583266575A5545556E6F704E5A506F61766B5339537165486A35655A53637A314B597879594A68344D57754F496E46344D32705F4652595131635954634A4D62527733394273583953376D7870785056707278714362354F6C645155354C617853776B3275517841644F4F44627752327352536E55334C476665624435374765374E48335148354E7A56306C32783548324D375A6F41304163334D416464646432456C78773338326A3246426D786841477861687345315275545131386E61674362614F5652395873447252493550755761696E59724E66696377364F7952344344366B5A2D5250354B6263595551614C72705950436C626677686D52317457455F3238346A754C38493930783962504338705551594D74693355635652766A5551447A4C477534767A4A4F4B51554C497855766E4C397A432D5453526C43576F79506834554E4B7257615545425077717A6C677034514751506866486D3749316D5642754B744C3842484D435A3047667544636D596239534B584B5F64634D3233646F5A4B6C324F4F4D5A424F577665586634575131456F6856437077374878517277436E6C414F6B555A5F304A586F415774393273696C696F4F725F5A6F2D705F4D414F75777A714C644478527063476C34344F7A476866334A4538523264384E783849473847767058394F545663424C443731596B5A313238325142574451516E475F664F6B7A414875626447696E4C426A494E45345074786237614D333638574233556D6847767232794238325170486E532D6346336A4E797A6564485F59324262534464425068657152736A76577931484F367862534E79676176354C476C416935324C45715A65623765314B5A69495075564736344F4C326D6E42733563367537347873577345676664492D677254644F7A553155594843755A6949693869424A59435F6C614B6D776B3355536C6F6E6E4D734563674F30344832776C6C54494F7934647A4269613669794943325F3768417A4962477049474532654C3744374244656F4A3437323164686B5F4B7743386A463242675A576B636D5A49705574544E6A5F5F626B706837716670614F5F6A50484C774954763069484B523065675673374E6568476732654C5169544A77534E764457527554694369336F6247554839684F6C7331445A62726C7A4F3664427A67476B63756E3174655861643864576B6272674569415A67637532365365446846574737797757425A4C356D504C4971307447726879725A54696F5678784D32715674496E4F325F74773439577237636A6C373344767457476F6E5649575F57495F6D317A4B435946356E43507252353877564B3652343054536B62596779457A4651752D536C5474553747414257734561535466794C385746696D384F3457343853564F56345932584E4E4439756B685956454C4247502D656B5A2D66424E517150485448334C5359303766664F427639576D72372D336F73442D3147594C5434685A3876664D75374B4F34634B436152304A6C426B4A6C4F71796D746E61656E58393257776F7339787061316838777A65394F664A33335336694F62495549707970594A43456A');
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
INSERT INTO "schedules" VALUES('f0409ba0-53ea-41f1-a024-a358390e8545','acme','nightly','0 3 29 2 *','UTC','skip','{"agent":"lead","query":"quick"}','["*"]',NULL,0,1835406000.0,NULL,1.79828170226891493796e+09);
CREATE TABLE summaries (
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	summary JSON NOT NULL, 
	through DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, session_id, user_id)
);
CREATE TABLE taskloom_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT taskloom_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "taskloom_version" VALUES('0004');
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
	ended_at DOUBLE, reserved JSON, 
	PRIMARY KEY (id), 
	CONSTRAINT tasks_worker CHECK ((state = 'running') = (worker_id IS NOT NULL)), 
	CONSTRAINT tasks_ended_have_a_reason CHECK ((state IN ('complete', 'failed', 'cancelled')) = (finish_reason IS NOT NULL)), 
	CONSTRAINT tasks_state CHECK (state IN ('scheduled', 'blocked', 'ready', 'admitted', 'running', 'waiting', 'paused', 'complete', 'failed', 'cancelled')), 
	CONSTRAINT tasks_secrets CHECK (unsettled OR secrets IS NULL)
);
INSERT INTO "tasks" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,NULL,'c9fc8d99-ce1b-48c9-879a-5cf139f3debb','lead',NULL,'default','default acme lead ','complete',1,'complete',0,NULL,0,1.79828169912602257732e+09,1,1,0,0,NULL,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf:0',6,0,0,0,1,0,0.0,'answer_complete','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"complete"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[{"id":"e1e58e61-d2eb-4122-b620-b257c75bcab1","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79828169912602257732e+09,1.79828169912602257732e+09,1.79828169918501615523e+09,1.79828169919321250911e+09,NULL,NULL,NULL,1.79828170034901309009e+09,NULL);
INSERT INTO "tasks" VALUES('ac461403-27cf-4fa4-97f0-365709d406b3','acme','ac461403-27cf-4fa4-97f0-365709d406b3',NULL,NULL,'ac461403-27cf-4fa4-97f0-365709d406b3','lead',NULL,'default','default acme lead ','failed',1,'failed',0,NULL,0,1.79828170038830876349e+09,1,1,0,0,NULL,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf:1',5,0,0,0,1,0,0.0,'budget_exhausted','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5","has_secrets":true}','{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"failed"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"c1cd35fb-762a-45fd-87f7-f947f63fffb2","name":"file.txt","type":"text/plain","size":4}]}','{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}',NULL,1.79828170038830876349e+09,1.79828170038830876349e+09,1.79828170041074538237e+09,1.79828170041199612624e+09,NULL,NULL,NULL,1.79828170045788598065e+09,NULL);
INSERT INTO "tasks" VALUES('a0fa03df-f03d-45c1-92e0-2965b9569ec2','acme','a0fa03df-f03d-45c1-92e0-2965b9569ec2',NULL,NULL,'a0fa03df-f03d-45c1-92e0-2965b9569ec2','lead',NULL,'default','default acme lead ','approval',1,'cancelled',0,NULL,0,1.79828170048471784594e+09,1,1,0,0,NULL,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf:2',9,0,0,0,1,0,2.59644985198974609375e-02,'cancelled','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"approval"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"2ecdab94-d0f2-4ea3-bf99-e2ff5c05ea7e","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79828170048471784594e+09,1.79828170048471784594e+09,1.79828170050645089151e+09,1.79828170050739026067e+09,NULL,NULL,NULL,1.79828170067921614639e+09,NULL);
INSERT INTO "tasks" VALUES('b56e0b20-3944-4c05-a846-b5c9742f9296','acme','b56e0b20-3944-4c05-a846-b5c9742f9296',NULL,NULL,'b56e0b20-3944-4c05-a846-b5c9742f9296','lead',NULL,'default','default acme lead ','approval',1,'paused',1,NULL,0,1.79828170070773935319e+09,1,1,0,0,NULL,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf:3',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"approval"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"e8c7ad82-51de-4ade-b990-06812f024c67","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}',NULL,NULL,X'67414141414142724C356E6B395039684D584F6F70485F794C337453594B46535342334A416A4664346E644771454373617A4D395A46684651707A396E75366D6C537937507A6D663069646C544E7452345964785743646C6F5255316A5F5842465055354465614C5278497A68516F624E65696F504A6B3D',1.79828170070773935319e+09,1.79828170070773935319e+09,1.79828170073889684679e+09,1.79828170074713444706e+09,1.79828170097886157032e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('48928327-737a-4357-b85e-f57dd1371852','acme','48928327-737a-4357-b85e-f57dd1371852',NULL,NULL,'48928327-737a-4357-b85e-f57dd1371852','lead',NULL,'default','default acme lead ','asking',1,'paused',1,NULL,0,1.79828170100849652293e+09,1,1,0,0,NULL,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf:4',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"asking"}','{}',NULL,'{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_ZbBdD5XhE1lNMp6olbxp_OBFNb3-b0jZ"}',NULL,NULL,X'67414141414142724C356E6C4963616161334B7A5F72656444757773327235756B6B7471313739456E6F5F546E5F7933422D49554E74346261357243595044385A7441584C39454F3038345A47496D2D6A646E5353375566416F556564484E3748484F5252424D764D67504948664D536B7577375850413D',1.79828170100849652293e+09,1.79828170100849652293e+09,1.79828170102745270734e+09,1.79828170104995822909e+09,1.79828170121638584132e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('0ea535ab-94b5-4a58-b3cf-e18173a57961','acme','0ea535ab-94b5-4a58-b3cf-e18173a57961',NULL,NULL,'0ea535ab-94b5-4a58-b3cf-e18173a57961','lead',NULL,'default','default acme lead ','parent',1,'waiting',1,NULL,0,1.79828170127810811999e+09,1,1,0,0,NULL,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf:5',7,0,0,1,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2039,"output_tokens":17,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3022,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"children":[{"task_ids":["24f16fc1-0517-4b09-ba85-1d8967f08cf9"]}]}','{"query":"parent"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C356E6C3445456A32534F5264535A4A455F6475785462754C776E756C4A6F4879587730646A796E5549703939484B357336724B505F4C4D30655132565339644C6B2D627A5A4D51377853324C3846634A4C64692D32726A68514E69573041464E754936525A5868532D5F33494C6F3D',1.79828170127810811999e+09,1.79828170127810811999e+09,1.79828170132219338417e+09,1.79828170133672046661e+09,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('24f16fc1-0517-4b09-ba85-1d8967f08cf9','acme','0ea535ab-94b5-4a58-b3cf-e18173a57961',NULL,'0ea535ab-94b5-4a58-b3cf-e18173a57961','0ea535ab-94b5-4a58-b3cf-e18173a57961','lead',NULL,'default','default acme lead ','running',0,'running',1,NULL,0,1.79828170127810811999e+09,1,1,0,0,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf','370fb042-19e6-4e4a-8a52-b1df7bf32bdf:6',4,0,0,0,1,0,0.0,NULL,'{"ancestors":["0ea535ab-94b5-4a58-b3cf-e18173a57961"],"payers":["0ea535ab-94b5-4a58-b3cf-e18173a57961"],"cancelled_with":["0ea535ab-94b5-4a58-b3cf-e18173a57961"],"scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true,"has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"running"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C356E6C3445456A32534F5264535A4A455F6475785462754C776E756C4A6F4879587730646A796E5549703939484B357336724B505F4C4D30655132565339644C6B2D627A5A4D51377853324C3846634A4C64692D32726A68514E69573041464E754936525A5868532D5F33494C6F3D',1.79828170142031764982e+09,1.79828170142031764982e+09,1.79828170150357484818e+09,1.79828170152472805974e+09,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('ed8898f2-c495-43ae-bcfe-fd17ddb009a8','acme','ed8898f2-c495-43ae-bcfe-fd17ddb009a8',NULL,NULL,'ed8898f2-c495-43ae-bcfe-fd17ddb009a8','lead',NULL,'default','default acme lead ','gated',1,'waiting',1,NULL,0,1.79828170161211967469e+09,1,1,0,0,NULL,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf:7',8,0,0,1,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2047,"output_tokens":24,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3029,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"children":[{"task_ids":["2f553b62-5c5d-4c0f-bd83-8cf3a1fd5e36"]}]}','{"query":"gated"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C356E6C76662D517933752D5175524D7A6C4E347933375559316673544D3635434646366D473178684D3550304D78416C43785842384248397475776F4D2D73725634486846454539395430685F6933564A34685242566C6E546F655053357A585054626D335977435570693377493D',1.79828170161211967469e+09,1.79828170161211967469e+09,1.79828170164286017416e+09,1.79828170165943694112e+09,1.79828170188948893541e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('2f553b62-5c5d-4c0f-bd83-8cf3a1fd5e36','acme','ed8898f2-c495-43ae-bcfe-fd17ddb009a8',NULL,'ed8898f2-c495-43ae-bcfe-fd17ddb009a8','ed8898f2-c495-43ae-bcfe-fd17ddb009a8','lead',NULL,'default','default acme lead ','quick',0,'complete',1,NULL,0,1.79828170161211967469e+09,1,1,0,0,NULL,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf:8',4,0,0,0,0,1,0.0,'answer_complete','{"ancestors":["ed8898f2-c495-43ae-bcfe-fd17ddb009a8"],"payers":["ed8898f2-c495-43ae-bcfe-fd17ddb009a8"],"cancelled_with":["ed8898f2-c495-43ae-bcfe-fd17ddb009a8"],"gate_id":"2f553b62-5c5d-4c0f-bd83-8cf3a1fd5e36","scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true,"has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[]}',NULL,NULL,1.79828170175499892232e+09,1.79828170175499892232e+09,1.79828170181522274022e+09,1.79828170181736683849e+09,1.79828170188948893541e+09,NULL,NULL,1.79828170188948798175e+09,NULL);
INSERT INTO "tasks" VALUES('596e034e-b94b-4193-ae9f-68b6399048d3','acme','596e034e-b94b-4193-ae9f-68b6399048d3',NULL,NULL,'596e034e-b94b-4193-ae9f-68b6399048d3','lead',NULL,'default','default acme lead ','quick',1,'waiting',1,NULL,0,1.79828170185874485972e+09,1,1,0,0,NULL,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf:9',4,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","tier":"batch","request_digest":"03adbfbeb674f3030be43da0acdb8152","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"calls":["5dd758a0-bbcd-4e71-bfd9-697d9132894a"]}','{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C356E6C4C74384B39316861614B735245314A666D515777455A61586C32336F6B676F784A4C5A59476E6C344D715F51776859456E49414F49524E706172674B4D76674A555056584961776D453370476E563435576A636C3971673659335853736A394757444945337362483034303D',1.79828170185874485972e+09,1.79828170185874485972e+09,1.79828170190091323854e+09,1.79828170190237498276e+09,NULL,NULL,NULL,NULL,'{"calls":1,"tokens":2142}');
INSERT INTO "tasks" VALUES('d29d1de0-4b5d-4cca-a1ec-f91beca2221f','acme','d29d1de0-4b5d-4cca-a1ec-f91beca2221f',NULL,NULL,'d29d1de0-4b5d-4cca-a1ec-f91beca2221f','lead',NULL,'default','default acme lead ','charging',1,'running',1,NULL,0,1.79828170194816446304e+09,1,1,0,0,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf','370fb042-19e6-4e4a-8a52-b1df7bf32bdf:10',4,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"charging"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C356E6C436B594A7356394F456866702D5A446978325549475F505A426E723943394B6979323966396F586A507A32346A706975786D7649684F5F767648466757384A52664244526F56766C48652D5F6E317775703031574B7A63477369766B685258446F615A6F695774476A474D3D',1.79828170194816446304e+09,1.79828170194816446304e+09,1.79828170198870897298e+09,1.79828170201041698458e+09,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('f85d95c1-aea3-4122-b447-f8d5d532bb3c','acme','busy',NULL,NULL,'f85d95c1-aea3-4122-b447-f8d5d532bb3c','single',NULL,'default','default acme single ','running',1,'running',1,NULL,0,1.79828170197685480117e+09,1,1,0,0,'370fb042-19e6-4e4a-8a52-b1df7bf32bdf','370fb042-19e6-4e4a-8a52-b1df7bf32bdf:11',7,0,0,0,1,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"running","remembers":true}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C356E6C63505352684D5349695044595F4844514A7059615161777972355A585852586D56417039707546456A73544B527A3638756C4655474867583550705144346641414B3473474D6C56466346465267495A2D6F322D37307A2D6349664B46424466486A7070716E4D38576C4D3D',1.79828170197685480117e+09,1.79828170197685480117e+09,1.79828170203721070287e+09,1.79828170206926393507e+09,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('baa78971-d4f1-4332-b11b-0f1e409f633c','acme','busy',NULL,NULL,'baa78971-d4f1-4332-b11b-0f1e409f633c','lead',NULL,'default','default acme lead ','quick',1,'blocked',1,NULL,0,1.7982817020399589538e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C356E6D476336752D6E3932524A366C4232704F733672313370475F6A5F3861764252466654324333746A5F76424A7778317744327658675A5A716C6E676C797258464C51616F61395878346C67534C5A365876784B49766D745779383851687A69706A5245766E455568656579303D',1.7982817020399589538e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('7506e4d1-bbd1-49d8-aa3e-330dacdc7133','acme','7506e4d1-bbd1-49d8-aa3e-330dacdc7133',NULL,NULL,'7506e4d1-bbd1-49d8-aa3e-330dacdc7133','single',NULL,'default','default acme single ','quick',1,'ready',1,NULL,0,1.79828170217087411879e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C356E6D556946616F57477A63656C334335336B3861337953544251614334467379534375477A70414D524443576E6D5679394F5248564259716F57715A6E626E68387035323661677274767854424C485F76434D7A4E756572304A41595669537142505A6558396E455F427445513D',1.79828170217087411879e+09,1.79828170217087411879e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('11507ec5-fd9e-4b03-940d-a0d355ec687b','acme','11507ec5-fd9e-4b03-940d-a0d355ec687b',NULL,NULL,'11507ec5-fd9e-4b03-940d-a0d355ec687b','single',NULL,'default','default acme single ','quick',1,'paused',1,'pause',0,1.79828170219248461726e+09,0,0,0,0,NULL,NULL,3,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,'{"reason":"requested","payload":null,"resume_token":null}',NULL,NULL,X'67414141414142724C356E6D2D376B484D5651734636665A5268754E38506963545870664B71617A796661314C627959794636594968706A57447557317A3531443638336E51687562635F6D685042384A734A516D7658775648626C6E6B484A66706C64384A6D77735A624945756277565830754437673D',1.79828170219248461726e+09,1.79828170219248461726e+09,NULL,NULL,1.79828170220455074313e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('1ed7bdd7-c4d6-4230-b821-83ee686179d5','acme','1ed7bdd7-c4d6-4230-b821-83ee686179d5',NULL,NULL,'1ed7bdd7-c4d6-4230-b821-83ee686179d5','lead',NULL,'default','default acme lead ','quick',1,'admitted',1,NULL,0,1.79828170228024601931e+09,1,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C356E6D78395345314836396D494152593532777045794853787342464553325A466A6D677541675A4954346D386C4A6F664B77725039524F3635465747314B38356572387563785743493772576D637976566730454C503330704F6A7648507A686D443957595451744143765F413D',1.79828170228024601931e+09,1.79828170228024601931e+09,1.79828170228945732117e+09,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('4362b24d-e23c-4b47-b870-8c5041c20427','acme','4362b24d-e23c-4b47-b870-8c5041c20427',NULL,NULL,'4362b24d-e23c-4b47-b870-8c5041c20427','lead',NULL,'default','default acme lead ','quick',1,'scheduled',1,NULL,0,1.79828170230228781695e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798281712.292975,"request_digest":"d7d8c841f2c742608efb7c4d1f4bb0cd","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C356E6D4272796A5A7942627377784B41574E5442655A3775655770656C4E4F477262644149684C536C31646F4F636D6E3676654A6E6D786E4E32434E7850444F6F3675425656786F336859546C7333316A736F6279662D6346517175555F674F6A436A4C4F534A6379466A4E4F303D',1.79828170230228781695e+09,NULL,NULL,NULL,NULL,1.79828171229297494883e+09,NULL,NULL,NULL);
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
INSERT INTO "workers" VALUES('370fb042-19e6-4e4a-8a52-b1df7bf32bdf','loom','["default"]',200,1.79828169879214978211e+09,1.79828171379215073582e+09);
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
CREATE INDEX artifacts_by_session ON artifacts (session_id, tenant_id, created_at);
CREATE INDEX ix_artifacts_task_id ON artifacts (task_id);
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
COMMIT;
