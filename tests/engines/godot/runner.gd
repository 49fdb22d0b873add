extends Node
## Renders each job in jobs.json, and prints its image and its lights. A job without a stage
## continues with the previous one.

var _viewport: SubViewport
var _subject: Node
var _camera: Camera3D
var _hours := []


func _ready() -> void:
	for job in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		await get_tree().process_frame
		if job.has("stage"):
			_build_stage(job.stage)
		_apply_job(job)
		for frame in int(job.get("frames", 3)):
			await RenderingServer.frame_post_draw
		print("RESULT ", JSON.stringify(_make_report(), "", true, true))
	print("DONE")


func _build_stage(stage: Dictionary) -> void:
	if _viewport:
		_viewport.free()
	_viewport = SubViewport.new()
	_viewport.own_world_3d = true
	_viewport.positional_shadow_atlas_size = 0
	_viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(_viewport)
	_camera = Camera3D.new()
	_viewport.add_child(_camera)
	_subject = _load_baked_sky(stage) if stage.has("baked") else _load_export(stage)
	_viewport.add_child(_subject)
	_viewport.disable_3d = _subject is Control
	if stage.get("ball"):
		var ball := MeshInstance3D.new()
		ball.mesh = SphereMesh.new()
		ball.position = Vector3(0, 0, -2)
		_camera.add_child(ball)
	if stage.has("props"):
		_viewport.add_child(load(stage.props).instantiate())
		_viewport.msaa_3d = Viewport.MSAA_4X


func _load_export(stage: Dictionary) -> Node:
	var subject: Node = load(stage.file).instantiate()
	load(stage.file.get_base_dir() + "/welkin_tables.gd").copies_rgba16f = stage.has("old_mobile")
	subject.playing = false
	_hours = []
	if subject.has_signal("hour_changed"):
		subject.hour_changed.connect(func(hour): _hours.append(hour))
	return subject


func _load_baked_sky(stage: Dictionary) -> Node:
	var image := Image.new()
	image.load_png_from_buffer(FileAccess.get_file_as_bytes(stage.file))
	var material: Material
	if stage.baked == "panorama":
		material = PanoramaSkyMaterial.new()
		material.panorama = ImageTexture.create_from_image(image)
	else:
		# Slices the importer's default 2 by 3 layout.
		var side := image.get_width() / 2
		var faces: Array[Image] = []
		for face in 6:
			faces.append(image.get_region(Rect2i(face % 2 * side, face / 2 * side, side, side)))
		var cube := Cubemap.new()
		cube.create_from_images(faces)
		material = ShaderMaterial.new()
		material.shader = load("res://cube_sky.gdshader")
		material.set_shader_parameter("cube", cube)
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_SKY
	world.environment.sky = Sky.new()
	world.environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	world.environment.sky.sky_material = material
	return world


func _apply_job(job: Dictionary) -> void:
	_viewport.size = Vector2i(job.size[0], job.size[1])
	if _subject is Control:
		_subject.size = _viewport.size
	if _subject is MeshInstance3D:
		# From any direction, a billboard of side 2 fills a 90 degree view at distance 1.
		_subject.scale = Vector3(2, 2, 2)
		_camera.fov = 90
		_camera.look_at_from_position(Vector3(0.48, 0.6, -0.64), Vector3.ZERO)
	if job.has("camera"):
		_camera.fov = job.camera.fov
		_camera.rotation_degrees = Vector3(job.camera.pitch, -job.camera.yaw, 0)
	if "time" in _subject:
		_subject.time = job.time
	for property in job.get("properties", {}):
		_subject.set(property, job.properties[property])
	for uniform in job.get("parameters", {}):
		var value = job.parameters[uniform]
		_subject.set_parameter(uniform, Color(value) if value is String else value)


func _make_report() -> Dictionary:
	var image := _viewport.get_texture().get_image()
	var report := {"png": Marshalls.raw_to_base64(image.save_png_to_buffer()), "hours": _hours}
	report.description = _subject.editor_description
	for light in _subject.find_children("*", "Light3D", false):
		var direction: Vector3 = light.global_basis.z
		report[light.name.to_lower()] = {
			"direction": [direction.x, direction.y, direction.z],
			"color": _to_linear(light.light_color, light.light_energy if light.visible else 0.0),
		}
	if _subject is WorldEnvironment:
		report.fog = _to_linear(_subject.environment.fog_light_color, 1.0)
	return report


func _to_linear(color: Color, energy: float) -> Array:
	var linear := color.srgb_to_linear() * energy
	return [linear.r, linear.g, linear.b]
