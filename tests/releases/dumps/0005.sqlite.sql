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
INSERT INTO "api_keys" VALUES('42aa9a686712','acme','6a0e5e8a0752388ca4e962735554f0ebdec3449427ec93957e81f146d145b384',NULL,'["*"]',1.79879716542171907422e+09,NULL);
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
INSERT INTO "artifacts" VALUES('ed3e08d3-74c8-4df5-8622-a17b7f509741','c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,'file.txt','text/plain',4,X'46494C45',1798797166.13699,NULL);
INSERT INTO "artifacts" VALUES('475dabf8-2b8d-4deb-8516-9e016aa0d086','e0bb6ef0-62de-4399-83ba-643c5cf31b8f','acme','e0bb6ef0-62de-4399-83ba-643c5cf31b8f',NULL,'file.txt','text/plain',4,X'46494C45',1.79879716621824550628e+09,NULL);
INSERT INTO "artifacts" VALUES('6371f0ce-da82-4dc3-baeb-aea0c1dc91b2','9c0fd5a7-0baf-42e1-b97e-336c19c561eb','acme','9c0fd5a7-0baf-42e1-b97e-336c19c561eb',NULL,'file.txt','text/plain',4,X'46494C45',1.7987971662836284637e+09,NULL);
INSERT INTO "artifacts" VALUES('20f1106b-57d4-4368-9f04-e11f35487074','99272f08-3316-4576-a58b-863402f31bba','acme','99272f08-3316-4576-a58b-863402f31bba',NULL,'file.txt','text/plain',4,X'46494C45',1.79879716643604278562e+09,NULL);
INSERT INTO "artifacts" VALUES('aa3b58c8-3a87-4181-8115-a9b335d15eca','20c525fa-486a-417d-8595-2db67dcf4f3b','acme','20c525fa-486a-417d-8595-2db67dcf4f3b',NULL,'file.txt','text/plain',4,X'46494C45',1.79879716660504722597e+09,NULL);
INSERT INTO "artifacts" VALUES('679e4583-37a5-460a-94ed-ccee74656e8a','66016a24-163a-4efc-a6f1-32ad494c7b01','acme','fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1',NULL,'file.txt','text/plain',4,X'46494C45',1.79879716673765707021e+09,NULL);
INSERT INTO "artifacts" VALUES('87c84007-7ccc-4ee0-a22b-12d91abb1e10','7cef5ff8-848c-43b4-8f2c-d5f2abc591e9','acme','busy',NULL,'file.txt','text/plain',4,X'46494C45',1.79879716698364758493e+09,NULL);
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
INSERT INTO "inbox" VALUES('7cef5ff8-848c-43b4-8f2c-d5f2abc591e9','steering:785519f3825146a8a6ea706dd2155405','acme',NULL,'{"kind":"user_message","text":"STEERED"}',1,1.79879716690944981578e+09);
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
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716570565104487e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":16.7}',1.79879716572235155104e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":248.5,"prompt":[{"role":"user","content":"complete"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79879716612904238699e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":6.9,"retries":0,"cached":false,"artifacts":[{"id":"ed3e08d3-74c8-4df5-8622-a17b7f509741","name":"file.txt","type":"text/plain","size":4}]}',1.79879716614226150507e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":24.6,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79879716617055249215e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',6,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":468.6,"stats":{"messages":5}}',1.79879716617424631119e+09);
INSERT INTO "journal" VALUES('e0bb6ef0-62de-4399-83ba-643c5cf31b8f',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716619030666354e+09);
INSERT INTO "journal" VALUES('e0bb6ef0-62de-4399-83ba-643c5cf31b8f',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":13.9}',1.79879716620419192315e+09);
INSERT INTO "journal" VALUES('e0bb6ef0-62de-4399-83ba-643c5cf31b8f',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.9,"prompt":[{"role":"user","content":"failed"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79879716621208548543e+09);
INSERT INTO "journal" VALUES('e0bb6ef0-62de-4399-83ba-643c5cf31b8f',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":5.7,"retries":0,"cached":false,"artifacts":[{"id":"475dabf8-2b8d-4deb-8516-9e016aa0d086","name":"file.txt","type":"text/plain","size":4}]}',1.79879716622153711319e+09);
INSERT INTO "journal" VALUES('e0bb6ef0-62de-4399-83ba-643c5cf31b8f',5,'acme','task.ended',NULL,'""',0,'{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":36.6,"stats":null}',1.79879716622692728046e+09);
INSERT INTO "journal" VALUES('9c0fd5a7-0baf-42e1-b97e-336c19c561eb',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716623932814595e+09);
INSERT INTO "journal" VALUES('9c0fd5a7-0baf-42e1-b97e-336c19c561eb',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":12.4}',1.79879716625174260139e+09);
INSERT INTO "journal" VALUES('9c0fd5a7-0baf-42e1-b97e-336c19c561eb',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.3,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79879716627259278296e+09);
INSERT INTO "journal" VALUES('9c0fd5a7-0baf-42e1-b97e-336c19c561eb',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":6.3,"retries":0,"cached":false,"artifacts":[{"id":"6371f0ce-da82-4dc3-baeb-aea0c1dc91b2","name":"file.txt","type":"text/plain","size":4}]}',1.79879716628984141343e+09);
INSERT INTO "journal" VALUES('9c0fd5a7-0baf-42e1-b97e-336c19c561eb',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.7,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.7987971662960443496e+09);
INSERT INTO "journal" VALUES('9c0fd5a7-0baf-42e1-b97e-336c19c561eb',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"f1c9ae18-109a-4a40-a23e-9daba710cf57"}',1.79879716630287528039e+09);
INSERT INTO "journal" VALUES('9c0fd5a7-0baf-42e1-b97e-336c19c561eb',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79879716631787300116e+09);
INSERT INTO "journal" VALUES('9c0fd5a7-0baf-42e1-b97e-336c19c561eb',8,'acme','cancel.requested',NULL,'""',0,'{}',1.79879716634697699542e+09);
INSERT INTO "journal" VALUES('9c0fd5a7-0baf-42e1-b97e-336c19c561eb',9,'acme','task.ended',NULL,'""',0,'{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":107.6,"stats":null}',1.79879716634697699542e+09);
INSERT INTO "journal" VALUES('99272f08-3316-4576-a58b-863402f31bba',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716637226796148e+09);
INSERT INTO "journal" VALUES('99272f08-3316-4576-a58b-863402f31bba',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":25.3}',1.79879716639754319192e+09);
INSERT INTO "journal" VALUES('99272f08-3316-4576-a58b-863402f31bba',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.6,"prompt":[{"role":"user","content":"approval"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79879716642581558225e+09);
INSERT INTO "journal" VALUES('99272f08-3316-4576-a58b-863402f31bba',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":7.5,"retries":0,"cached":false,"artifacts":[{"id":"20f1106b-57d4-4368-9f04-e11f35487074","name":"file.txt","type":"text/plain","size":4}]}',1.79879716643914031983e+09);
INSERT INTO "journal" VALUES('99272f08-3316-4576-a58b-863402f31bba',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1061,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.5,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79879716645086026186e+09);
INSERT INTO "journal" VALUES('99272f08-3316-4576-a58b-863402f31bba',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"ee1c7a7c-44d9-45f7-8e20-d9fd7f297b4b"}',1.79879716645479702944e+09);
INSERT INTO "journal" VALUES('99272f08-3316-4576-a58b-863402f31bba',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79879716652015519138e+09);
INSERT INTO "journal" VALUES('20c525fa-486a-417d-8595-2db67dcf4f3b',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716656707525253e+09);
INSERT INTO "journal" VALUES('20c525fa-486a-417d-8595-2db67dcf4f3b',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":19.3}',1.79879716658639240262e+09);
INSERT INTO "journal" VALUES('20c525fa-486a-417d-8595-2db67dcf4f3b',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.7,"prompt":[{"role":"user","content":"asking"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79879716660048961634e+09);
INSERT INTO "journal" VALUES('20c525fa-486a-417d-8595-2db67dcf4f3b',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":2.3,"retries":0,"cached":false,"artifacts":[{"id":"aa3b58c8-3a87-4181-8115-a9b335d15eca","name":"file.txt","type":"text/plain","size":4}]}',1.7987971666105968952e+09);
INSERT INTO "journal" VALUES('20c525fa-486a-417d-8595-2db67dcf4f3b',5,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1060,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.9,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79879716662545609479e+09);
INSERT INTO "journal" VALUES('20c525fa-486a-417d-8595-2db67dcf4f3b',6,'acme','input.requested',NULL,'""',0,'{"reason":"await_input","tool":null}',1.79879716662900424007e+09);
INSERT INTO "journal" VALUES('20c525fa-486a-417d-8595-2db67dcf4f3b',7,'acme','task.paused',NULL,'""',0,'{"reason":"await_input"}',1.7987971666407804489e+09);
INSERT INTO "journal" VALUES('fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716664880228045e+09);
INSERT INTO "journal" VALUES('fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":17.1}',1.79879716666590189939e+09);
INSERT INTO "journal" VALUES('fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":11,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.1,"prompt":[{"role":"user","content":"parent"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79879716667794632908e+09);
INSERT INTO "journal" VALUES('66016a24-163a-4efc-a6f1-32ad494c7b01',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716668398475639e+09);
INSERT INTO "journal" VALUES('fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"66016a24-163a-4efc-a6f1-32ad494c7b01","agent":"lead","tool":null}',1.79879716668398475639e+09);
INSERT INTO "journal" VALUES('fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1',5,'acme','tool.finished','tool:0','"tasks.spawn 4047589add7d"',1,'{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"66016a24-163a-4efc-a6f1-32ad494c7b01","status":"pending"}}',1.79879716668398475639e+09);
INSERT INTO "journal" VALUES('fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1',6,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1079,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":4.0,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79879716670617556574e+09);
INSERT INTO "journal" VALUES('fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79879716672638368607e+09);
INSERT INTO "journal" VALUES('66016a24-163a-4efc-a6f1-32ad494c7b01',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":47.0}',1.79879716673094320299e+09);
INSERT INTO "journal" VALUES('66016a24-163a-4efc-a6f1-32ad494c7b01',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.5,"prompt":[{"role":"user","content":"running"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79879716673562979698e+09);
INSERT INTO "journal" VALUES('66016a24-163a-4efc-a6f1-32ad494c7b01',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":1.6,"retries":0,"cached":false,"artifacts":[{"id":"679e4583-37a5-460a-94ed-ccee74656e8a","name":"file.txt","type":"text/plain","size":4}]}',1.79879716673906135562e+09);
INSERT INTO "journal" VALUES('c6a7fb02-44f2-4054-9295-484ce883ae6e',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716674592208865e+09);
INSERT INTO "journal" VALUES('c6a7fb02-44f2-4054-9295-484ce883ae6e',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":5.7}',1.79879716675163197521e+09);
INSERT INTO "journal" VALUES('c6a7fb02-44f2-4054-9295-484ce883ae6e',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":18,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":7.0,"prompt":[{"role":"user","content":"gated"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79879716676436686518e+09);
INSERT INTO "journal" VALUES('d651fe1c-4a23-43e2-8d2c-d993a7701126',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716678265881533e+09);
INSERT INTO "journal" VALUES('c6a7fb02-44f2-4054-9295-484ce883ae6e',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"d651fe1c-4a23-43e2-8d2c-d993a7701126","agent":"lead","tool":null}',1.79879716678265881533e+09);
INSERT INTO "journal" VALUES('c6a7fb02-44f2-4054-9295-484ce883ae6e',5,'acme','tool.finished','tool:0','"tasks.spawn 1e0b90afa83b"',1,'{"usage":{"tool_calls":1},"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"d651fe1c-4a23-43e2-8d2c-d993a7701126","status":"pending"}}',1.79879716678265881533e+09);
INSERT INTO "journal" VALUES('c6a7fb02-44f2-4054-9295-484ce883ae6e',6,'acme','model.replied','model:1','""',2,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1088,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.7,"prompt":[],"sent":{"base":"model:0","messages":[[0,1],"model:0","tool:0"]}}',1.79879716679543638236e+09);
INSERT INTO "journal" VALUES('d651fe1c-4a23-43e2-8d2c-d993a7701126',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":22.4}',1.79879716680505037304e+09);
INSERT INTO "journal" VALUES('c6a7fb02-44f2-4054-9295-484ce883ae6e',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1798797166.81478);
INSERT INTO "journal" VALUES('d651fe1c-4a23-43e2-8d2c-d993a7701126',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":2,"unpriced_calls":1},"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.8,"prompt":[{"role":"user","content":"quick"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79879716681690096855e+09);
INSERT INTO "journal" VALUES('d651fe1c-4a23-43e2-8d2c-d993a7701126',4,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":36.1,"stats":{"messages":3}}',1.79879716681872868534e+09);
INSERT INTO "journal" VALUES('c6a7fb02-44f2-4054-9295-484ce883ae6e',8,'acme','patch.held',NULL,'""',0,'{"patch_id":"80be29bb-74e9-4f60-8363-0357f36425e1","child_id":"d651fe1c-4a23-43e2-8d2c-d993a7701126"}',1.79879716681872963909e+09);
INSERT INTO "journal" VALUES('b1eec9c1-9e76-4a1f-af23-483e2a7acc91',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716682772111896e+09);
INSERT INTO "journal" VALUES('b1eec9c1-9e76-4a1f-af23-483e2a7acc91',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":13.6}',1.79879716684133291243e+09);
INSERT INTO "journal" VALUES('b1eec9c1-9e76-4a1f-af23-483e2a7acc91',3,'acme','model.queued','model:0/try.0.0/queued.0','""',1,'{"call_id":"766221da-be20-450c-be94-f10ef9fe4747","model":"any","tier":"batch","api":"chat","completion_window":null,"left_out":[],"fallback":0,"retries":0,"after":null}',1.79879716684857130044e+09);
INSERT INTO "journal" VALUES('b1eec9c1-9e76-4a1f-af23-483e2a7acc91',4,'acme','task.waiting',NULL,'""',0,'{"reason":"provider"}',1.79879716685228776933e+09);
INSERT INTO "journal" VALUES('78904749-0695-4b60-8569-91976c42668b',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716686843109134e+09);
INSERT INTO "journal" VALUES('78904749-0695-4b60-8569-91976c42668b',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":8.0}',1.79879716687639784819e+09);
INSERT INTO "journal" VALUES('7cef5ff8-848c-43b4-8f2c-d5f2abc591e9',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.7987971668857822418e+09);
INSERT INTO "journal" VALUES('78904749-0695-4b60-8569-91976c42668b',3,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1006,"output_tokens":6,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":1.4,"prompt":[{"role":"user","content":"charging"}],"sent":{"messages":[0],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.7987971668978796005e+09);
INSERT INTO "journal" VALUES('7cef5ff8-848c-43b4-8f2c-d5f2abc591e9',2,'acme','steering.received',NULL,'""',0,'{"kind":"user_message","text":"STEERED"}',1.79879716690944981578e+09);
INSERT INTO "journal" VALUES('8578fade-4eff-4843-97a5-400793eeb098',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716692521357535e+09);
INSERT INTO "journal" VALUES('78904749-0695-4b60-8569-91976c42668b',4,'acme','tool.intended','tool:0/intent:0','"charge 44136fa355b3"',1,'{"tool":"charge","args":{},"idempotent":false}',1.79879716694040369989e+09);
INSERT INTO "journal" VALUES('7cef5ff8-848c-43b4-8f2c-d5f2abc591e9',3,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":58.8}',1.79879716694462847711e+09);
INSERT INTO "journal" VALUES('7cef5ff8-848c-43b4-8f2c-d5f2abc591e9',4,'acme','inbox.read','inbox:0','""',1,'{"messages":[{"kind":"user_message","text":"STEERED"}]}',1798797166.9559);
INSERT INTO "journal" VALUES('7cef5ff8-848c-43b4-8f2c-d5f2abc591e9',5,'acme','memory.recalled','model:0/memory','""',1,'{"summary":"","turns":[]}',1.7987971669758143425e+09);
INSERT INTO "journal" VALUES('7cef5ff8-848c-43b4-8f2c-d5f2abc591e9',6,'acme','model.replied','model:0','""',1,'{"usage":{"turns":1,"model_calls":1,"input_tokens":1016,"output_tokens":9,"unpriced_calls":1},"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":2.5,"prompt":[{"role":"user","content":"running"},{"role":"user","content":"STEERED"}],"sent":{"messages":[0,1],"tools":["lookup","secret","mail","charge","ask","tasks.spawn","tasks.wait","tasks.list","tasks.get","tasks.cancel","tasks.prioritize","tasks.apply_patch","artifacts.read"]}}',1.79879716698046755794e+09);
INSERT INTO "journal" VALUES('7cef5ff8-848c-43b4-8f2c-d5f2abc591e9',7,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"usage":{"tool_calls":1},"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":3.0,"retries":0,"cached":false,"artifacts":[{"id":"87c84007-7ccc-4ee0-a22b-12d91abb1e10","name":"file.txt","type":"text/plain","size":4}]}',1.7987971669857492447e+09);
INSERT INTO "journal" VALUES('8e60c19c-ff9f-4837-b45f-478c0bda316d',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716699978971479e+09);
INSERT INTO "journal" VALUES('6be45abc-3c9b-47f1-aaf4-13b0a9d6dc8d',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716700918197624e+09);
INSERT INTO "journal" VALUES('6be45abc-3c9b-47f1-aaf4-13b0a9d6dc8d',2,'acme','pause.requested',NULL,'""',0,'{}',1.79879716701413202282e+09);
INSERT INTO "journal" VALUES('6be45abc-3c9b-47f1-aaf4-13b0a9d6dc8d',3,'acme','task.paused',NULL,'""',0,'{"reason":"requested"}',1.79879716701413202282e+09);
INSERT INTO "journal" VALUES('fbc5ca48-cfa5-413f-9afb-39b224f60135',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79879716703258085252e+09);
INSERT INTO "journal" VALUES('824f5da2-1c65-4460-80d4-91097eda744e',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.7987971670421853066e+09);
CREATE TABLE kept_secrets (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	secrets BLOB NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "kept_secrets" VALUES('e0bb6ef0-62de-4399-83ba-643c5cf31b8f','acme',X'67414141414142724E336475463275377957697267586F66737136502D586345696762426D52777736717A787345376E32483047433379525F38747A76493646445179396A4C664C38693746793970506C7351584264365561797A755863536834752D4C4A6E32616B6E6D5F41473875557A3362494C413D',1.79940196622692728041e+09);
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
INSERT INTO "patches" VALUES('80be29bb-74e9-4f60-8363-0357f36425e1','d651fe1c-4a23-43e2-8d2c-d993a7701126','acme','c6a7fb02-44f2-4054-9295-484ce883ae6e',NULL,'','pending','human_gated',NULL,'{"digest":"done","facts":null,"artifacts":[]}',1.79879716678265881533e+09,1.79879716681872963909e+09,NULL);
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
INSERT INTO "questions" VALUES('f1c9ae18-109a-4a40-a23e-9daba710cf57','9c0fd5a7-0baf-42e1-b97e-336c19c561eb','acme','9c0fd5a7-0baf-42e1-b97e-336c19c561eb','9c0fd5a7-0baf-42e1-b97e-336c19c561eb','expired',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null,"scopes":[]}',NULL,1.79879716630287528039e+09,NULL);
INSERT INTO "questions" VALUES('ee1c7a7c-44d9-45f7-8e20-d9fd7f297b4b','99272f08-3316-4576-a58b-863402f31bba','acme','99272f08-3316-4576-a58b-863402f31bba','99272f08-3316-4576-a58b-863402f31bba','pending',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null,"scopes":[]}',NULL,1.79879716645479702944e+09,NULL);
INSERT INTO "questions" VALUES('d0de1eaa-8c33-414d-bfeb-86963fdec48b','20c525fa-486a-417d-8595-2db67dcf4f3b','acme','20c525fa-486a-417d-8595-2db67dcf4f3b','20c525fa-486a-417d-8595-2db67dcf4f3b','pending','rt_74-u5s0nrksRzS5Kp2H2Jrpt2ifCCYVA','{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}','{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null,"scopes":[]}',NULL,1.79879716662900424007e+09,NULL);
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
INSERT INTO "queued_model_calls" VALUES('766221da-be20-450c-be94-f10ef9fe4747','b1eec9c1-9e76-4a1f-af23-483e2a7acc91','acme','b1eec9c1-9e76-4a1f-af23-483e2a7acc91','model:0','gathering','{"address":"http://127.0.0.1:38707/v1","key_hash":"71bbb743c151b05e","api":"chat","model":"any","given_name":"any","queued_as":"batch"}',NULL,3970,1.79879718684857130045e+09,30.0,NULL,'{"calls":1,"tokens":2173}',1.79879716684857130044e+09,NULL,X'67414141414142724E3364755735786D386B615F4366726B535165454447726F336561637A34325059497445324B423250675379673258466D3559564A6B47324342626D564234485869625037654C596F666E4D552D376F6F343150496C695450544969464374535670614D41615971516C75477563753552684E55584D6734656B67697A546A52395F485755502D6B755757616B5977537879336634546E364B6C534F6C4473427A653942304845745272354C6944794554776F39307867556D68566D744E547533377475544448484934796362436C68305A4538316269365F45396567465F315F724E6946544A4467626F4E73517063715234635A654938756665724873542D485370676C70527474386761705666677A5F6A73667256384433555F675463537656596C6539374C4A45466A31595443536E5A6A462D772D512D6A4B5377436A4B7965762D4832665964467169305A4874736154454459555F395837326F773230663150314E384943504B314574387968734B344A4F764C5039552D6D737039684E3131635F6261656C62476F6A357234774E5F684A31456D4645546A383162634A774959487A53503838436878572D412D5A536255615554644132414168424C4C78445572794E637A52746E6A6D52724E5A68337046767863774471396B43533069777A6D66337437415259566E5533794C48744F30436C3057583244517A5851324E4973796B70643336486C313378385467383358564A7653344934584F396F47543648543037446F71707262506D5A54684246565558316754513367347165505A77476A515F55327438324E365552536B617868547878357159716A39366C4E59416A7374586157746833525071334774534F454B495F49707872596F58613542694C7070326A41474D62724F424B4A664251627475425275725A5A67753071506D7851305375664A483331506B486F79322D57767158567A6369434163745F655272685354716B59534F46664D696E6A7965745958467A4133594D4F493339595756414F7A61345F6731486D4F516F566E4244307A7030385333394835375F46317162316B427A376C615473316A657A4832554B625942666E624A74364778515F56577959506A4B46755968526676625648627A4F693446532D70544A515961557554543434505644464B4574597746572D4D444F6646767A4B52567836477149766535793453486A7A4871764B48476B464D736E4B555261425343546136666B3372545F687A46376B7153766C374A4773793633717A52755A4F36656D4169714763364651663464352D366B70785930306647383256374D6E57412D354F54706642424779764C434A666F6B6E3350484F4E513558546B7254334D733642686E74776F7157694F74537A4F67695151426A6754554766726E43714E79796547713675657264494F6D714C5264615972496969307532753564577358566D38546C4D416A304E50636F355475347868424F754B7A3137334B44394E5752696D30775A314F315056486B6B446463687248626C726D7030533078553573774A4B6A70634730774E37536B46456E494A2D5939506872567A527A74514E75783043466153776F5572636E4C65544748434354394E5143746F396C7235746D33446B425377616B6768756D4D4A5946454D6F6C635366556A3061684A584F73697931734B5A5545625A55706C4869796D3447723763746D50396D74486F684678417150775A4735686F673835303441593662672D33397A4A5771754D583647314B385267747466615856496544616442755735795F543747766E55505733307556663933714E50354E724B746B636B74416E7A715738703867474D4546485F4B777851573753786C527431704B52395959316C553856446B31716C4A555154615A76373539446B727A747737496364754F78663933387A5F536A51344A5F44326635454F584B585251797069384C47584D64547A4A6F4A4A4261356C662D336C366C57486B74595868584C4D443477766C4C633047794271464B566D6D43616E5777724B4B473333654674386A567063475542304A5F7675443067395F53424F7A3869336774444F6B6A5357654F524D4E674346764E5F2D694E58627847666C7563567638536F416B362D485478736F45426B45657563334C30345A74766F58613565637266596A7049616747656D66324968524C4963334F376333394D48584F7052706F6D396E67353435654734315667766E32454363637976365878656B45432D3946364343664A313666513D');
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
INSERT INTO "schedules" VALUES('32ce7803-0aa6-448c-b6cb-10e559af8232','acme','nightly','0 3 29 2 *','UTC','skip','{"agent":"lead","query":"quick"}','["*"]',NULL,0,1835406000.0,NULL,1.79879716702816390989e+09);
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
INSERT INTO "tasks" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,NULL,'c9fc8d99-ce1b-48c9-879a-5cf139f3debb','lead',NULL,'default','default acme lead ','complete',1,'complete',0,NULL,0,1.79879716570565104487e+09,1,1,0,0,NULL,'~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:0',6,0,0,0,1,0,0.0,'answer_complete','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":11,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"complete"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[{"id":"ed3e08d3-74c8-4df5-8622-a17b7f509741","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79879716570565104487e+09,1.79879716570565104487e+09,1.79879716571779155729e+09,1.79879716572235155104e+09,NULL,NULL,NULL,1.79879716617424631119e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('e0bb6ef0-62de-4399-83ba-643c5cf31b8f','acme','e0bb6ef0-62de-4399-83ba-643c5cf31b8f',NULL,NULL,'e0bb6ef0-62de-4399-83ba-643c5cf31b8f','lead',NULL,'default','default acme lead ','failed',1,'failed',0,NULL,0,1.79879716619030666354e+09,1,1,0,0,NULL,'~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:1',5,0,0,0,1,0,0.0,'budget_exhausted','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"c22ba76f509ab7135aa51e7adb5c80d5","has_secrets":true}','{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"failed"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"475dabf8-2b8d-4deb-8516-9e016aa0d086","name":"file.txt","type":"text/plain","size":4}]}','{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}',NULL,1.79879716619030666354e+09,1.79879716619030666354e+09,1.79879716620105910293e+09,1.79879716620419192315e+09,NULL,NULL,NULL,1.79879716622692728046e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('9c0fd5a7-0baf-42e1-b97e-336c19c561eb','acme','9c0fd5a7-0baf-42e1-b97e-336c19c561eb',NULL,NULL,'9c0fd5a7-0baf-42e1-b97e-336c19c561eb','lead',NULL,'default','default acme lead ','approval',1,'cancelled',0,NULL,0,1.79879716623932814595e+09,1,1,0,0,NULL,'~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:2',9,0,0,0,1,0,2.91039943695068359375e-02,'cancelled','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"approval"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"6371f0ce-da82-4dc3-baeb-aea0c1dc91b2","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79879716623932814595e+09,1.79879716623932814595e+09,1.79879716625094676022e+09,1.79879716625174260139e+09,NULL,NULL,NULL,1.79879716634697699542e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('99272f08-3316-4576-a58b-863402f31bba','acme','99272f08-3316-4576-a58b-863402f31bba',NULL,NULL,'99272f08-3316-4576-a58b-863402f31bba','lead',NULL,'default','default acme lead ','approval',1,'paused',1,NULL,0,1.79879716637226796148e+09,1,1,0,0,NULL,'~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:3',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"26b9868961f2dea40bd716cb28d9633c","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2067,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"approval"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"ee1c7a7c-44d9-45f7-8e20-d9fd7f297b4b","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}',NULL,NULL,X'67414141414142724E336475624B5735326233747753473379367330694E334B646C68316D5F32396763693832446471484E704D51543065585A514739737A525344483945483279486D6B764C726873544B6B47504C535A723650437242306268667167786165545A476D62594A504957696B5F55736F3D',1.79879716637226796148e+09,1.79879716637226796148e+09,1.79879716639587402347e+09,1.79879716639754319192e+09,1.79879716652015519138e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('20c525fa-486a-417d-8595-2db67dcf4f3b','acme','20c525fa-486a-417d-8595-2db67dcf4f3b',NULL,NULL,'20c525fa-486a-417d-8595-2db67dcf4f3b','lead',NULL,'default','default acme lead ','asking',1,'paused',1,NULL,0,1.79879716656707525253e+09,1,1,0,0,NULL,'~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:4',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e627c07ab80d0d5eccec2f11609f1710","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2066,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2066,"output_tokens":15,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{}','{"query":"asking"}','{}',NULL,'{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_74-u5s0nrksRzS5Kp2H2Jrpt2ifCCYVA"}',NULL,NULL,X'67414141414142724E33647534647858724B7336436871587A67635233346D4B4877527049434B50794E647A574267526A7852494F754A593258774933376D716F4B4D535271493243467670664232417067566544675A43306456435954674B6379426F7438487369514E4942744772716678453362553D',1.79879716656707525253e+09,1.79879716656707525253e+09,1.79879716658115625374e+09,1.79879716658639240262e+09,1.7987971666407804489e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1','acme','fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1',NULL,NULL,'fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1','lead',NULL,'default','default acme lead ','parent',1,'waiting',1,NULL,0,1.79879716664880228045e+09,1,1,0,0,NULL,'~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:5',7,0,0,1,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"0420237be608ea24511907f4ada14021","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2085,"output_tokens":17,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3091,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"children":[{"task_ids":["66016a24-163a-4efc-a6f1-32ad494c7b01"]}]}','{"query":"parent"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724E33647556617276314D77724E38373957716D4C445F53706F48744B4564417953305A6D4E6A5875444349723344626875654F487249612D764A4C547349745A506B536461656C4362512D34374A4A7A465866596F73306A746F6B5553574252657256305558534D63734665517A673D',1.79879716664880228045e+09,1.79879716664880228045e+09,1.79879716665990853309e+09,1.79879716666590189939e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('66016a24-163a-4efc-a6f1-32ad494c7b01','acme','fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1',NULL,'fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1','fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1','lead',NULL,'default','default acme lead ','running',0,'running',1,NULL,0,1.79879716664880228045e+09,1,1,0,0,'2fc4c38d-f98f-4d86-933e-0e15c56fe190','~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:6',4,0,0,0,1,0,0.0,NULL,'{"ancestors":["fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1"],"payers":["fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1"],"cancelled_with":["fe1ca7ce-afa7-4c2b-a5db-c784d0bba5e1"],"scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","retained":true,"has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1006,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"running"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724E33647556617276314D77724E38373957716D4C445F53706F48744B4564417953305A6D4E6A5875444349723344626875654F487249612D764A4C547349745A506B536461656C4362512D34374A4A7A465866596F73306A746F6B5553574252657256305558534D63734665517A673D',1.79879716668398475639e+09,1.79879716668398475639e+09,1.79879716672051167486e+09,1.79879716673094320299e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('c6a7fb02-44f2-4054-9295-484ce883ae6e','acme','c6a7fb02-44f2-4054-9295-484ce883ae6e',NULL,NULL,'c6a7fb02-44f2-4054-9295-484ce883ae6e','lead',NULL,'default','default acme lead ','gated',1,'waiting',1,NULL,0,1.79879716674592208865e+09,1,1,0,0,NULL,'~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:7',8,0,0,1,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"1d6309d95875b8a262b1983e0537edde","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2094,"output_tokens":24,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":2,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3100,"output_tokens":26,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":3,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"children":[{"task_ids":["d651fe1c-4a23-43e2-8d2c-d993a7701126"]}]}','{"query":"gated"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724E33647579634D39434D48566C33516D654F494D59427335645836314758714D416A3450305A613447762D55676177415F794E36336C6F69786A4264646E58772D514A554F786E543657493077596C6B4E4F36507151485847315A5544535F594D48385A6F415362644451504A30553D',1.79879716674592208865e+09,1.79879716674592208865e+09,1.79879716675085735318e+09,1.79879716675163197521e+09,1.79879716681872963909e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('d651fe1c-4a23-43e2-8d2c-d993a7701126','acme','c6a7fb02-44f2-4054-9295-484ce883ae6e',NULL,'c6a7fb02-44f2-4054-9295-484ce883ae6e','c6a7fb02-44f2-4054-9295-484ce883ae6e','lead',NULL,'default','default acme lead ','quick',0,'complete',1,NULL,0,1.79879716674592208865e+09,1,1,0,0,NULL,'~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:8',4,0,0,0,0,1,0.0,'answer_complete','{"ancestors":["c6a7fb02-44f2-4054-9295-484ce883ae6e"],"payers":["c6a7fb02-44f2-4054-9295-484ce883ae6e"],"cancelled_with":["c6a7fb02-44f2-4054-9295-484ce883ae6e"],"gate_id":"d651fe1c-4a23-43e2-8d2c-d993a7701126","scopes":["*"],"max_depth":2,"max_total":50,"planner":"reactive","merge_strategy":"human_gated","retained":true,"has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":2,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[]}',NULL,NULL,1.79879716678265881533e+09,1.79879716678265881533e+09,1.79879716680151033403e+09,1.79879716680505037304e+09,1.79879716681872963909e+09,NULL,NULL,1.79879716681872868534e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('b1eec9c1-9e76-4a1f-af23-483e2a7acc91','acme','b1eec9c1-9e76-4a1f-af23-483e2a7acc91',NULL,NULL,'b1eec9c1-9e76-4a1f-af23-483e2a7acc91','lead',NULL,'default','default acme lead ','quick',1,'waiting',1,NULL,0,1.79879716682772111896e+09,1,1,0,0,NULL,'~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:9',4,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","tier":"batch","request_digest":"03adbfbeb674f3030be43da0acdb8152","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"calls":["766221da-be20-450c-be94-f10ef9fe4747"]}','{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724E336475474D56635F6139547A737974634B5354684A467A5154502D436C304868764B574463426F72363750396C48766B754830417A447670507A4653616B7447745155424772325159656D69444F6C584854696E527539582D373966447A573237576252473372457A447557594D3D',1.79879716682772111896e+09,1.79879716682772111896e+09,1.7987971668369920254e+09,1.79879716684133291243e+09,NULL,NULL,NULL,NULL,'{"calls":1,"tokens":2173}',NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('78904749-0695-4b60-8569-91976c42668b','acme','78904749-0695-4b60-8569-91976c42668b',NULL,NULL,'78904749-0695-4b60-8569-91976c42668b','lead',NULL,'default','default acme lead ','charging',1,'running',1,NULL,0,1.79879716686843109134e+09,1,1,0,0,'2fc4c38d-f98f-4d86-933e-0e15c56fe190','~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:10',4,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"f17e59a74c423565a99cd56857c8cc06","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":1006,"output_tokens":6,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"charging"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724E336475414A7854656B6C66773553694C6359453850325078426E366E54307539635F537A444E75364B667168357770514A4662743776446257536751673241354374557A696778484A3432505462514133614F3163755F7A58766E31685074524B39633762534E76556D6D436C6B3D',1.79879716686843109134e+09,1.79879716686843109134e+09,1.79879716687534904479e+09,1.79879716687639784819e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('7cef5ff8-848c-43b4-8f2c-d5f2abc591e9','acme','busy',NULL,NULL,'7cef5ff8-848c-43b4-8f2c-d5f2abc591e9','single',NULL,'default','default acme single ','running',1,'running',1,NULL,0,1.7987971668857822418e+09,1,1,0,0,'2fc4c38d-f98f-4d86-933e-0e15c56fe190','~0005 2fc4c38d-f98f-4d86-933e-0e15c56fe190:11',7,0,0,0,1,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1016,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":1016,"output_tokens":9,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":1,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"running","remembers":true}','{}',NULL,NULL,NULL,NULL,X'67414141414142724E3364755A484143347934657931746357685A666876747358502D34684D554754336558444636504D4D6855524E6730686A6179585767446C52723762675F4D687833437A44324545507263733442337536645F693650764F4C764976374D6E4D62576F7758434547793430455F493D',1.7987971668857822418e+09,1.7987971668857822418e+09,1.79879716690715193744e+09,1.79879716694462847711e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('8578fade-4eff-4843-97a5-400793eeb098','acme','busy',NULL,NULL,'8578fade-4eff-4843-97a5-400793eeb098','lead',NULL,'default','default acme lead ','quick',1,'blocked',1,NULL,0,1.79879716692521357535e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724E336475796E756973344651307034646155455F5F3358523068306752455256555374564E4B4757485A712D4E425432436154306B3658444F527243784C4C333678543643724B5F4979795F37554872637672686F4B3371355556593857666F436A6D43612D47383965736E5857383D',1.79879716692521357535e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('8e60c19c-ff9f-4837-b45f-478c0bda316d','acme','8e60c19c-ff9f-4837-b45f-478c0bda316d',NULL,NULL,'8e60c19c-ff9f-4837-b45f-478c0bda316d','single',NULL,'default','default acme single ','quick',1,'ready',1,NULL,0,1.79879716699978971479e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724E336475532D636F33444A5F74376566336A5471505438456F4A7146774B4D5471794C74693672794E44675752716E61656939536D397758585255433664395A32334E58545546395070594A6272453744654838334F5A32787A63776E64704A6B344E74416A2D7A547941307573773D',1.79879716699978971479e+09,1.79879716699978971479e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('6be45abc-3c9b-47f1-aaf4-13b0a9d6dc8d','acme','6be45abc-3c9b-47f1-aaf4-13b0a9d6dc8d',NULL,NULL,'6be45abc-3c9b-47f1-aaf4-13b0a9d6dc8d','single',NULL,'default','default acme single ','quick',1,'paused',1,'pause',0,1.79879716700918197624e+09,0,0,0,0,NULL,NULL,3,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"e8225ba4d965a8ced352ea0475c109d8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,'{"reason":"requested","payload":null,"resume_token":null}',NULL,NULL,X'67414141414142724E3364765A4E624F47793135472D79665A6959445551776C6875397756316A77757634476E665A66685745774D34534E6F634B7749486375667A52547A794F54534A4856494F416B34683170714E677363354A4F67557171764F516D7A464F6B617A32772D616D336A2D66765338593D',1.79879716700918197624e+09,1.79879716700918197624e+09,NULL,NULL,1.79879716701413202282e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('fbc5ca48-cfa5-413f-9afb-39b224f60135','acme','fbc5ca48-cfa5-413f-9afb-39b224f60135',NULL,NULL,'fbc5ca48-cfa5-413f-9afb-39b224f60135','lead',NULL,'default','default acme lead ','quick',1,'admitted',1,NULL,0,1.79879716703258085252e+09,1,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","request_digest":"8e27d61db95b305935d3dfc605ee32b8","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724E336476337447713734776C444479577631332D432D5F33783569416C61747857496B466E49356A6369397044734E677451656B415F6A48347A6F68447249674355716E4776636B774C654264496F49665166442D43774B36676B68324F3374796A41655661357562614E503466513D',1.79879716703258085252e+09,1.79879716703258085252e+09,1.79879716703647875783e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('824f5da2-1c65-4460-80d4-91097eda744e','acme','824f5da2-1c65-4460-80d4-91097eda744e',NULL,NULL,'824f5da2-1c65-4460-80d4-91097eda744e','lead',NULL,'default','default acme lead ','quick',1,'scheduled',1,NULL,0,1.7987971670421853066e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"planner":"reactive","run_at":1798797177.038653,"request_digest":"57bbda1c17702d6456583564b55866ee","has_secrets":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0,"cache_read_tokens":0,"cache_write_tokens":0,"unpriced_calls":0,"cache_saved_usd":0.0,"tier_saved_usd":0.0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724E33647673797069304969546C765552527A6B37672D4D5A577847326D505943755637745359386E4975536C3653617A65567A355041523174445A4546425774422D646C2D734A553378634F4F4971565A766F4A6D44516257574C5F742D5461514D7041336A396B323267316464383D',1.7987971670421853066e+09,NULL,NULL,NULL,NULL,1.79879717703865289694e+09,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "workers" VALUES('2fc4c38d-f98f-4d86-933e-0e15c56fe190','loom','["default"]',200,1.79879716538083028794e+09,1.79879718038083362581e+09);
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
